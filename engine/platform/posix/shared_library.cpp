#include "engine/platform/shared_library.hpp"

#include <dlfcn.h>

#ifdef __GLIBC__
#include <link.h>
#endif

namespace lyapunov {
namespace {

const char* ownFile() {
  Dl_info info{};
#ifdef __GLIBC__
  // For a program, glibc's dladdr gives argv[0].
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&ownFile), &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  return object != nullptr && object->l_name[0] != '\0' ? object->l_name : "/proc/self/exe";
#else
  return dladdr(reinterpret_cast<void*>(&ownFile), &info) != 0 ? info.dli_fname : "";
#endif
}

/// A library's name may be relative to a working folder that later changes.
[[maybe_unused]] const std::filesystem::path& foundOnLoading = ownFolder();

}  // namespace

SharedLibrary::SharedLibrary(const std::filesystem::path& name)
    : handle_(dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)), problem_(handle_ == nullptr ? dlerror() : "") {}

SharedLibrary SharedLibrary::program() {
  SharedLibrary library;
  library.handle_ = dlopen(nullptr, RTLD_NOW);
  return library;
}

void* SharedLibrary::address(const char* name) const { return dlsym(handle_, name); }

const std::filesystem::path& ownFolder() {
  std::error_code unknown;
  static const std::filesystem::path folder =
      std::filesystem::weakly_canonical(ownFile(), unknown).parent_path();
  return folder;
}

}  // namespace lyapunov
