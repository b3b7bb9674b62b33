#include "backends/vulkan/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "backends/kernel_text.hpp"
#include "backends/vulkan/compiler.hpp"

namespace lyapunov::embedded {
std::span<const EmbeddedFile> vulkanFiles();
}

namespace lyapunov::vulkan {

Specialisation specialisationOf(const Program& program) {
  return {program.registers, program.unrolled ? 1 : 0, program.period, program.lap, program.chunk};
}

std::string sourceOf(const Program& program, int lanes) {
  std::string text = kernelText(program, embedded::vulkanFiles(), ".comp");
  // Nothing may come before the #version line.
  return text.insert(text.find('\n') + 1,
                     fmt::format("#define WIDE {:d}\n#define LANES {}\n{}"
                                 "// The pipeline sets the specialisation constants, from id 0 on, to {}.\n",
                                 program.precision == Precision::F64, lanes, formulaDefinitions(program),
                                 fmt::join(specialisationOf(program), ", ")));
}

std::vector<std::uint32_t> spirvOf(const Program& program, int lanes) {
  if (isPrinted(program.form) || (program.marches && program.form != Form::Fast))
    return compileShader(sourceOf(program, lanes));
  const std::string_view bytes =
      embeddedBytes(embedded::vulkanFiles(), fmt::format("{}-wide{:d}-lanes{}.spv", kernelName(program),
                                                         program.precision == Precision::F64, lanes));
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

}  // namespace lyapunov::vulkan
