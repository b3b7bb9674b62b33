#pragma once

#include "engine/render/crew.hpp"

namespace lyapunov::cpu {

/// The processor, once for each instruction set that it can run, best first.
Devices findDevices();

}  // namespace lyapunov::cpu
