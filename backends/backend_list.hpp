#pragma once

#include <span>
#include <string_view>

#include "backends/backends.hpp"
#include "engine/numerics/launch.hpp"

namespace lyapunov {

struct Backend {
  std::string_view name;
  /// Null if the backend is not in this build. It throws if the driver cannot be started.
  Devices (*findDevices)();
  /// Null if the backend builds no kernels, or is not in this build.
  std::string (*sourceOf)(const Program& program, int lanes);
  std::string_view sdkPackages;
  std::string_view driverAdvice;
};

/// The processor first. For a GPU that several of the others reach, `auto` prefers the last.
std::span<const Backend> allBackends();

BackendListing listBackend(const Backend& backend);

}  // namespace lyapunov
