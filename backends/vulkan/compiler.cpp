#include "backends/vulkan/compiler.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>

#include "backends/vulkan/glslang/module.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::vulkan {
namespace {

auto loadCompiler() {
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const char* const name = "lyapunov-glslang.so";
  // The test programs are in a folder beside bin.
  const std::filesystem::path path = exists(folder / name) ? folder / name : folder / "../bin" / name;
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const function = library == nullptr ? nullptr : dlsym(library, "lyapunovCompileShader");
  if (function == nullptr) {
    throw failure("a formula on Vulkan needs the build's {} in {}: {}", name, folder.string(), dlerror());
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
