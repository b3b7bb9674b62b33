#pragma once

#include <functional>
#include <memory>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// Hands over batches of devices as each driver starts.
using DeviceSearch = std::function<void(const std::function<void(const Devices&)>& found)>;

/// Goes through every backend but the processor.
void findDriverDevices(const std::function<void(const Devices&)>& found);

/// `auto`'s reserve: each physical GPU that gives `processor`'s bits, once.
std::shared_ptr<Reserve> makeGpuReserve(std::shared_ptr<Device> processor, DeviceSearch search);

}  // namespace lyapunov
