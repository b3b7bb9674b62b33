#pragma once

#include <memory>

#include "backends/cpu/kernel.hpp"
#include "engine/render/device.hpp"

namespace lyapunov::cpu {

std::unique_ptr<Worker> makeWorker(const Kernel& kernel);

}  // namespace lyapunov::cpu
