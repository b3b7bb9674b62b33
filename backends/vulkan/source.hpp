#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/numerics/launch.hpp"

namespace lyapunov::vulkan {

/// The values of the shader's specialisation constants, by id.
using Specialisation = std::array<std::int32_t, 5>;
Specialisation specialisationOf(const Program& program);

/// The whole shader, in GLSL.
std::string sourceOf(const Program& program, int lanes);

/// The build has compiled the logistic map's shaders. A formula's is compiled now.
std::vector<std::uint32_t> spirvOf(const Program& program, int lanes);

}  // namespace lyapunov::vulkan
