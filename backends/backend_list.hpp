#pragma once

#include <span>
#include <string_view>

#include "backends/backends.hpp"

namespace lyapunov {

struct Backend {
  std::string_view name;
  /// Null if the backend is not in this build. It throws if the driver cannot be started.
  Devices (*findDevices)();
  std::string_view sdkPackages;
  std::string_view driverAdvice;
};

/// In the order that `auto` prefers for a GPU that several of them reach.
std::span<const Backend> allBackends();

BackendListing listBackend(const Backend& backend);

}  // namespace lyapunov
