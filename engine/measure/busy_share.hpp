#pragma once

#include <vector>

#include "engine/render/device_info.hpp"

namespace lyapunov {

/// The share of their time that other programs take from the cores that the device needs, over the next
/// moment. It runs none of the renderer's code, so a slow renderer cannot pass for a busy machine.
double busyShare(const DeviceInfo& device, int threads);

/// The value that a quarter of them exceed.
double upperQuartile(std::vector<double> values);

}  // namespace lyapunov
