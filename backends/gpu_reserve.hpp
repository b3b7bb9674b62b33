#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// Starts a backend's drivers, and lists its devices.
using DeviceSearch = std::function<Devices()>;

/// One for every backend but the processor, the quickest to start first.
std::vector<DeviceSearch> driverSearches();

/// `auto`'s reserve: each physical GPU that gives `processor`'s bits, once. Another backend seldom reaches
/// more than the discrete GPU that is already at work, and starting its driver stalls that GPU for 0.1 s. So
/// once there is one, the remaining searches wait for a summons that comes `patienceSeconds` later.
std::shared_ptr<Reserve> makeGpuReserve(std::shared_ptr<Device> processor, std::vector<DeviceSearch> searches,
                                        double patienceSeconds = 3);

}  // namespace lyapunov
