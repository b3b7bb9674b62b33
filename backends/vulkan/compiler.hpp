#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lyapunov::vulkan {

/// A compute shader's GLSL as SPIR-V for Vulkan 1.1. Any thread may call it.
std::vector<std::uint32_t> compileShader(const std::string& source);

}  // namespace lyapunov::vulkan
