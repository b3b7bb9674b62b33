#include "backends/vulkan/exact_fma.hpp"

#include <glslang/SPIRV/GLSL.std.450.h>

#include <glslang/SPIRV/spirv.hpp>
#include <set>
#include <span>

namespace lyapunov::vulkan {

std::vector<std::uint32_t> withExactFma(std::vector<std::uint32_t> words) {
  constexpr std::size_t headerWords = 5;
  std::set<std::uint32_t> decorated;
  std::vector<std::uint32_t> decorations;
  std::size_t afterDecorations = 0;
  for (std::size_t at = headerWords; at < words.size(); at += words[at] >> spv::WordCountShift) {
    const std::uint32_t code = words[at] & spv::OpCodeMask;
    const auto operands = std::span(words).subspan(at + 1, (words[at] >> spv::WordCountShift) - 1);
    if (code == spv::OpDecorate) {
      afterDecorations = at + 1 + operands.size();
      if (operands[1] == spv::DecorationNoContraction) decorated.insert(operands[0]);
    }
    // Its operands are the type, the result, the set and the function. Our shaders import one set.
    if (code == spv::OpExtInst && operands[3] == GLSLstd450Fma && !decorated.contains(operands[1])) {
      decorations.insert(decorations.end(), {3U << spv::WordCountShift | spv::OpDecorate, operands[1],
                                             spv::DecorationNoContraction});
    }
  }
  words.insert(words.begin() + static_cast<std::ptrdiff_t>(afterDecorations), decorations.begin(),
               decorations.end());
  return words;
}

}  // namespace lyapunov::vulkan
