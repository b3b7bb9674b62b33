#include "backends/vulkan/compiler.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <filesystem>

#include "backends/vulkan/glslang/module.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::vulkan {
namespace {

/// The folder above that of the program or library with this code in it. The build folder is laid out like an
/// installation.
std::filesystem::path findPrefix() {
  Dl_info info{};
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&findPrefix), &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  const bool isLibrary = object != nullptr && object->l_name[0] != '\0';
  std::error_code unknown;
  return std::filesystem::weakly_canonical(isLibrary ? object->l_name : "/proc/self/exe", unknown)
      .parent_path()
      .parent_path();
}

/// Found on loading, since a library's name may be relative to a working folder that then changes.
const std::filesystem::path ownPrefix = findPrefix();

auto loadCompiler() {
  const std::filesystem::path path = ownPrefix / "lib/lyapunov/lyapunov-glslang.so";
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
