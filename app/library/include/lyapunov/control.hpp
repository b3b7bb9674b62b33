#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>

#pragma GCC visibility push(default)
namespace lyapunov::api {

/// What every call throws, beside std::bad_alloc.
class Error : public std::runtime_error {
 public:
  enum class Kind { Failed, BadInput, Interrupted };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Follows and stops a call. Its functions are called from any thread, one call at a time.
struct Control {
  std::stop_token stop{};
  std::function<void(double done)> progress{};  ///< `done` rises from 0 to 1.
  std::function<void(const std::string& message)> warn{};
};

/// How messages write a setting. `value` may be empty. Any thread may call it.
using Wording = std::function<std::string(const std::string& key, const std::string& value)>;

}  // namespace lyapunov::api
#pragma GCC visibility pop
