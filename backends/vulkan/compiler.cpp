#include "backends/vulkan/compiler.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>

#include "backends/vulkan/glslang/module.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::vulkan {
namespace {

auto loadCompiler() {
  // The build folder is laid out like an installation.
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  const std::filesystem::path path = prefix / "lib/lyapunov/lyapunov-glslang.so";
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const function = library == nullptr ? nullptr : dlsym(library, "lyapunovCompileShader");
  if (function == nullptr) {
    throw failure("a formula on Vulkan needs the shader compiler that is installed with this program: {}",
                  dlerror());
  }
  return reinterpret_cast<decltype(&lyapunovCompileShader)>(function);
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
