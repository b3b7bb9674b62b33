#pragma once

#include <string>

#include "engine/numerics/launch.hpp"

namespace lyapunov::opencl {

/// The whole text that the driver builds.
std::string sourceOf(const Program& program, int lanes);

}  // namespace lyapunov::opencl
