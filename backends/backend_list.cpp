#include "backends/backend_list.hpp"

#include <fmt/core.h>

#include <array>

#include "backends/cpu/devices.hpp"
#include "backends/opencl/devices.hpp"
#include "backends/vulkan/devices.hpp"

namespace lyapunov {
namespace {

constexpr std::array backendTable{
    Backend{"cpu", cpu::findDevices},
    Backend{"opencl", LYAPUNOV_FIND_OPENCL, "opencl-clhpp-headers and ocl-icd-opencl-dev",
            "nvidia-opencl-icd, mesa-opencl-icd or intel-opencl-icd for your GPU, or pocl-opencl-icd"},
    Backend{"vulkan", LYAPUNOV_FIND_VULKAN, "libvulkan-dev, glslc and glslang-dev",
            "nvidia-vulkan-icd, or mesa-vulkan-drivers for AMD, Intel and software"},
};

}  // namespace

std::span<const Backend> allBackends() { return backendTable; }

BackendListing listBackend(const Backend& backend) {
  BackendListing listing{.name = std::string(backend.name)};
  if (backend.findDevices == nullptr) {
    listing.absence =
        fmt::format("it is not in this build; install {}, then build again", backend.sdkPackages);
    return listing;
  }
  std::string cause = "its drivers offer no device";
  try {
    listing.devices = backend.findDevices();
  } catch (const std::exception& problem) {
    cause = problem.what();
  }
  if (listing.devices.empty()) listing.absence = fmt::format("{}; install {}", cause, backend.driverAdvice);
  return listing;
}

std::vector<std::string> builtBackends() {
  std::vector<std::string> names;
  for (const Backend& backend : allBackends()) {
    if (backend.findDevices != nullptr) names.emplace_back(backend.name);
  }
  return names;
}

std::vector<BackendListing> listBackends() {
  std::vector<BackendListing> listings;
  for (const Backend& backend : allBackends()) listings.push_back(listBackend(backend));
  return listings;
}

}  // namespace lyapunov
