#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/render/crew.hpp"

namespace lyapunov {

struct BackendListing {
  std::string name;
  Devices devices;                    ///< Best first. Device::info() is in engine/render/device.hpp.
  std::string absence;                ///< With no devices: why, and what to install.
  std::vector<std::string> unusable;  ///< Each device that cannot run the kernels, and why.
};

/// The backends in this build. It touches no driver.
std::vector<std::string> builtBackends();

/// Every backend, built in or not. It starts each driver, which can take a second.
std::vector<BackendListing> listBackends();

/// The devices, best first and at least one, that a backend's name or a `backend:device` selects.
Devices devicesNamed(std::string_view given);

/// The crew that `--backend` names: `auto`, a backend, or one of its devices by number or by part of its
/// name (`vulkan:1`, `opencl:nvidia`). It starts no driver but the named backend's.
Crew chooseCrew(std::string_view backend, Precision precision, int threads = 0);

/// The source of the kernel that a GPU of this backend would start the job with. It touches no driver.
std::string kernelSource(std::string_view name, const Job& job);

}  // namespace lyapunov
