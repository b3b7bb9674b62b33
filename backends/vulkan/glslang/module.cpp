// glslang, as a module that is loaded for the first formula. Linked into the programs, it would triple their
// size and slow every start with its relocations and static constructors.
#include "backends/vulkan/glslang/module.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

void lyapunovCompileShader(const std::string& source, std::vector<std::uint32_t>& words, std::string& log) {
  // It is never finalised, so its tables of built-in functions serve every later formula.
  [[maybe_unused]] static const bool started = glslang::InitializeProcess();
  constexpr int glslVersion = 450;
  constexpr int vulkanDialectVersion = 100;
  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings);

  glslang::TShader shader(EShLangCompute);
  const char* const text = source.c_str();
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, vulkanDialectVersion);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  glslang::TProgram program;
  program.addShader(&shader);
  if (shader.parse(GetDefaultResources(), glslVersion, false, rules) && program.link(rules)) {
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words);
  } else {
    log = std::string(shader.getInfoLog()) + program.getInfoLog();
  }
}
