#include "backends/gpu_admission.hpp"

#include <fmt/format.h>

#include "engine/base/error.hpp"
#include "engine/measure/probe.hpp"
#include "engine/render/device.hpp"

namespace lyapunov {

std::optional<std::string> whyLeftOut(const std::shared_ptr<Device>& device,
                                      const std::shared_ptr<Device>& processor, const Job& job,
                                      const Devices& admitted) {
  const DeviceInfo& info = device->info();
  if (!info.isGpu()) return "it runs on the processor";
  if (job.precision == Precision::F64 && !info.hasF64) return "it has no f64";
  for (const auto& gpu : admitted) {
    const DeviceInfo& other = gpu->info();
    if (!info.uuid.empty() && !other.uuid.empty()) {
      if (info.uuid == other.uuid) return fmt::format("it is the same GPU as {}", other.id());
    } else if (info.backend != other.backend) {
      return fmt::format("it may be the same GPU as {}", other.id());
    }
  }
  try {
    if (givesSameBits(device, processor, job)) return std::nullopt;
    return "it rounds differently from the processor";
  } catch (const std::exception& problem) {
    return fmt::format("it failed a trial: {}", problem.what());
  }
}

std::map<std::string, std::optional<std::string>> whyEachIsLeftOut(
    const std::vector<BackendListing>& listings, const Job& job, const std::stop_token& stop) {
  std::map<std::string, std::optional<std::string>> reasons;
  Devices admitted;
  for (std::size_t backend = listings.size() - 1; backend > 0; --backend) {
    for (const auto& device : listings[backend].devices) {
      if (stop.stop_requested()) throw interruption();
      const auto reason = whyLeftOut(device, listings.front().devices.front(), job, admitted);
      if (!reason) admitted.push_back(device);
      reasons[device->info().id()] = reason;
    }
  }
  return reasons;
}

}  // namespace lyapunov
