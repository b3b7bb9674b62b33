#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

namespace lyapunov {

/// What this folder throws. what() is the bare cause, for a caller to put into an Error.
struct SystemFault : std::runtime_error {
  explicit SystemFault(std::errc kind) : SystemFault(kind, std::make_error_code(kind).message()) {}
  SystemFault(std::errc kind, const std::string& cause) : std::runtime_error(cause), code(kind) {}

  std::errc code;
};

/// From errno, or Windows' last error.
SystemFault lastFault();

}  // namespace lyapunov
