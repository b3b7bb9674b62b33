#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "backends/backends.hpp"
#include "engine/numerics/job.hpp"

namespace lyapunov {

/// Why `auto` does not let a driver's device share jobs of this kind with `processor` and the GPUs already
/// `admitted`, or nothing if it does. It may run a probe on the device.
std::optional<std::string> whyLeftOut(const std::shared_ptr<Device>& device,
                                      const std::shared_ptr<Device>& processor, const Job& job,
                                      const Devices& admitted);

/// The same for every driver's device, by its id, as a long job would find them.
std::map<std::string, std::optional<std::string>> whyEachIsLeftOut(
    const std::vector<BackendListing>& listings, const Job& job, const std::stop_token& stop = {});

}  // namespace lyapunov
