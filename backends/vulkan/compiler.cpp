#include "backends/vulkan/compiler.hpp"

#include <algorithm>

#include "backends/vulkan/glslang/module.hpp"
#include "engine/base/error.hpp"
#include "engine/platform/drivers.hpp"
#include "engine/platform/shared_library.hpp"

namespace lyapunov::vulkan {
namespace {

auto loadCompiler() {
  const SharedLibrary library(ownFolder() / shaderCompilerPath);
  const auto function = library.find<decltype(&lyapunovCompileShader)>("lyapunovCompileShader");
  if (function == nullptr) {
    throw failure("a formula on Vulkan needs the shader compiler that is installed with this program: {}",
                  library.problem());
  }
  return function;
}

}  // namespace

std::vector<std::uint32_t> compileShader(const std::string& source) {
  static const auto compile = loadCompiler();
  std::vector<std::uint32_t> words;
  std::string log;
  compile(source, words, log);
  std::ranges::replace(log, '\n', ' ');
  if (words.empty()) throw failure("glslang could not compile the kernel: {:.400}", log);
  return words;
}

}  // namespace lyapunov::vulkan
