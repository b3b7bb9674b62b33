#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace lyapunov {

/// Carries every error to the program's boundary. The message is one line, fit to show to the user.
class Error : public std::runtime_error {
 public:
  enum class Kind { Failed, BadInput, Interrupted };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// The user asked for something that cannot be done. Name the option, what was given and what would work.
template <class... Args>
Error badInput(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::BadInput, fmt::format(format, std::forward<Args>(args)...)};
}

/// A sound request that the machine did not carry out.
template <class... Args>
Error failure(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::Failed, fmt::format(format, std::forward<Args>(args)...)};
}

inline Error interruption() { return {Error::Kind::Interrupted, "interrupted"}; }

}  // namespace lyapunov
