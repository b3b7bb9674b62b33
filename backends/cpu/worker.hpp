#pragma once

#include <memory>

#include "backends/cpu/kernel.hpp"
#include "backends/kernel_cache.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::cpu {

using MachineCodes = KernelCache<MachineCode>;

std::unique_ptr<Worker> makeWorker(const Kernel& kernel, std::shared_ptr<MachineCodes> machineCodes);

}  // namespace lyapunov::cpu
