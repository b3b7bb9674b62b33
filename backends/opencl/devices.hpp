#pragma once

#include "engine/render/crew.hpp"

namespace lyapunov::opencl {

/// Hardware first. It throws if no driver can be started.
Devices findDevices();

}  // namespace lyapunov::opencl
