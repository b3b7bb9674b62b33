#pragma once

#include <cstdint>
#include <vector>

namespace lyapunov::vulkan {

/// A SPIR-V module with NoContraction on every Fma. glslang leaves it off them, `precise` or not, and Mesa
/// then makes fma(a, b + c, d) of fma(a, b, fma(a, c, d)), which joins the parts of a split constant.
std::vector<std::uint32_t> withExactFma(std::vector<std::uint32_t> words);

}  // namespace lyapunov::vulkan
