#include "backends/vulkan/exact_fma.hpp"

#include <set>
#include <span>

namespace lyapunov::vulkan {

std::vector<std::uint32_t> withExactFma(std::vector<std::uint32_t> words) {
  // From the specifications of SPIR-V and GLSL.std.450.
  constexpr std::size_t headerWords = 5;
  constexpr std::uint32_t wordCountShift = 16;
  constexpr std::uint32_t opCodeMask = 0xffff;
  constexpr std::uint32_t opExtInst = 12;
  constexpr std::uint32_t opDecorate = 71;
  constexpr std::uint32_t noContraction = 42;
  constexpr std::uint32_t extendedFma = 50;
  std::set<std::uint32_t> decorated;
  std::vector<std::uint32_t> decorations;
  std::size_t afterDecorations = 0;
  for (std::size_t at = headerWords; at < words.size(); at += words[at] >> wordCountShift) {
    const std::uint32_t code = words[at] & opCodeMask;
    const auto operands = std::span(words).subspan(at + 1, (words[at] >> wordCountShift) - 1);
    if (code == opDecorate) {
      afterDecorations = at + 1 + operands.size();
      if (operands[1] == noContraction) decorated.insert(operands[0]);
    }
    // Its operands are the type, the result, the set and the function. Our shaders import one set.
    if (code == opExtInst && operands[3] == extendedFma && !decorated.contains(operands[1])) {
      decorations.insert(decorations.end(), {3U << wordCountShift | opDecorate, operands[1], noContraction});
    }
  }
  words.insert(words.begin() + static_cast<std::ptrdiff_t>(afterDecorations), decorations.begin(),
               decorations.end());
  return words;
}

}  // namespace lyapunov::vulkan
