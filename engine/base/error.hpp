#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace lyapunov {

/// A setting's key, perhaps with a value, which each front end words in its own way.
struct Mention {
  std::string setting;
  std::string value;
};
using Wording = std::string(const Mention&);
/// `key value`
std::string plainWords(const Mention& mention);

/// Carries every error to a front end, which words it. what() has it in plainWords.
class Error : public std::runtime_error {
 public:
  enum class Kind { Failed, BadInput, Interrupted };
  struct Parts {
    Kind kind;
    std::string cause;
    std::string remedy;  ///< With a {} for each of `mentions`.
    std::vector<Mention> mentions;
    std::string setting;  ///< The key of the one at fault.
    std::string place;    ///< Such as `file:line`.
    bool inFile = false;  ///< The setting is a key there, and is worded as one.
    int column = 0;       ///< In the setting's text, in characters from 1.
  };

  explicit Error(Parts parts);
  /// What follows a semicolon in `format` is the remedy.
  Error(Kind kind, fmt::string_view format, fmt::format_args args);
  Kind kind() const { return parts_.kind; }
  const Parts& parts() const { return parts_; }

  Error about(std::string_view setting, int column = 0) const;
  /// `place` goes before any that the error has already.
  Error at(std::string_view place, bool inFile = false) const;
  /// With a remedy that names settings.
  Error advise(std::string remedy, std::vector<Mention> mentions) const;

 private:
  Parts parts_;
};

/// The user asked for something that cannot be done. Say what was given; then what would work.
template <class... Args>
Error badInput(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::BadInput, format, fmt::make_format_args(args...)};
}

template <class... Args>
Error badSetting(std::string_view setting, fmt::format_string<Args...> format, Args&&... args) {
  return Error(Error::Kind::BadInput, format, fmt::make_format_args(args...)).about(setting);
}

/// Makes the call, whose errors are about that setting.
auto blaming(std::string_view setting, const auto& call) try { return call(); } catch (const Error& error) {
  throw error.about(setting);
}

inline void requireWithin(std::string_view setting, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw badSetting(setting, "{} is out of range; use {} to {}", value, least, most);
}

/// A sound request that the machine did not carry out.
template <class... Args>
Error failure(fmt::format_string<Args...> format, Args&&... args) {
  return {Error::Kind::Failed, format, fmt::make_format_args(args...)};
}

inline Error interruption() { return Error({Error::Kind::Interrupted, "interrupted"}); }

/// Any exception as one line for the user: `place: setting: cause; remedy`.
std::string messageOf(const std::exception& error, Wording wording = plainWords);

}  // namespace lyapunov
