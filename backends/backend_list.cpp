#include "backends/backend_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "backends/cpu/devices.hpp"
#include "backends/gpu_lanes.hpp"
#include "backends/opencl/devices.hpp"
#include "backends/opencl/source.hpp"
#include "backends/vulkan/devices.hpp"
#include "backends/vulkan/source.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/numerics/tables.hpp"
#include "engine/platform/drivers.hpp"
#include "engine/platform/machine.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {
namespace {

constexpr std::array backendTable{
    Backend{"cpu", cpu::findDevices},
    Backend{"opencl", LYAPUNOV_FIND_OPENCL, LYAPUNOV_OPENCL_SOURCE, "opencl-clhpp-headers",
            openClInterface.advice},
    Backend{"vulkan", LYAPUNOV_FIND_VULKAN, LYAPUNOV_VULKAN_SOURCE,
            "libvulkan-dev, glslc, glslang-dev and glslang-tools", vulkanInterface.advice},
};

/// Drivers map hundreds of megabytes for their compilers and threads, and abort or hang if they cannot.
constexpr int leastDriverMebibytes = 2048;

}  // namespace

std::span<const Backend> allBackends() { return backendTable; }

BackendListing listBackend(const Backend& backend) {
  BackendListing listing{.name = std::string(backend.name)};
  if (backend.findDevices == nullptr) {
    listing.absence =
        fmt::format("it is not in this build; install {}, then build again", backend.sdkPackages);
    return listing;
  }
  if (!backend.driverAdvice.empty() && addressSpaceMebibytes() < leastDriverMebibytes) {
    listing.absence =
        fmt::format("its drivers need {} MiB of address space, and the limit is {}; raise ulimit -v",
                    leastDriverMebibytes, addressSpaceMebibytes());
    return listing;
  }
  std::string cause = "its drivers offer no device";
  try {
    for (const auto& device : backend.findDevices()) {
      const DeviceInfo& info = device->info();
      if (info.lack.empty()) {
        listing.devices.push_back(device);
      } else {
        listing.unusable.push_back(fmt::format("{} ({}) {}", info.name, info.driver, info.lack));
        cause = fmt::to_string(fmt::join(listing.unusable, "; "));
      }
    }
  } catch (const std::exception& problem) {
    cause = messageOf(problem);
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

std::string kernelSource(std::string_view name, const Job& job) {
  const Rect whole{0, 0, job.size().width, job.size().height};
  const Program program = programFor(job, Tables(job, whole).firstForm(whole));
  std::string offers;
  for (const Backend& backend : allBackends()) {
    if (backend.sourceOf == nullptr) continue;
    if (backend.name == lowerCase(trimmed(name))) return backend.sourceOf(program, gpuLanes(program));
    offers += fmt::format("{} {}", offers.empty() ? "use" : " or", backend.name);
  }
  throw badSetting("backend", "'{}' is not a backend that builds kernels from source; {}", name,
                   offers.empty() ? "this build has none" : offers);
}

std::vector<BackendListing> listBackends() {
  std::vector<BackendListing> listings;
  for (const Backend& backend : allBackends()) listings.push_back(listBackend(backend));
  return listings;
}

}  // namespace lyapunov
