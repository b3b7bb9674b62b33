#include "backends/vulkan/compiler.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>

#include "engine/base/error.hpp"

namespace lyapunov::vulkan {

std::vector<std::uint32_t> compileShader(const std::string& source) {
  // It is never finalised, so its tables of built-in functions serve every later formula.
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();
  constexpr int glslVersion = 450;
  constexpr int vulkanDialectVersion = 100;
  constexpr auto rules =
      static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings);

  glslang::TShader shader(EShLangCompute);
  const char* const text = source.c_str();
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, vulkanDialectVersion);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  glslang::TProgram program;
  program.addShader(&shader);
  if (!shader.parse(GetDefaultResources(), glslVersion, false, rules) || !program.link(rules)) {
    std::string log = std::string(shader.getInfoLog()) + program.getInfoLog();
    std::ranges::replace(log, '\n', ' ');
    throw failure("glslang could not compile the kernel: {:.400}", log);
  }
  std::vector<std::uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words);
  return words;
}

}  // namespace lyapunov::vulkan
