#include "engine/platform/shared_library.hpp"

#include "engine/platform/windows/win32.hpp"

namespace lyapunov {

SharedLibrary::SharedLibrary(const std::filesystem::path& name) {
  // A damaged library would otherwise open a message box.
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  const bool bare = !name.has_parent_path();
  const std::wstring file = bare ? name.native() : win32::unlimited(name);
  handle_ = LoadLibraryExW(file.c_str(), nullptr,
                           LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR));
  if (handle_ == nullptr) {
    const SystemFault fault = lastFault();
    problem_ = win32::utf8(file) + ": " + fault.what();
  }
  SetThreadErrorMode(mode, nullptr);
}

SharedLibrary SharedLibrary::program() {
  SharedLibrary library;
  library.handle_ = GetModuleHandleW(nullptr);
  return library;
}

void* SharedLibrary::address(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

const std::filesystem::path& ownFolder() {
  static const std::filesystem::path folder = [] {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<const wchar_t*>(&ownFolder), &module);
    const auto fill = [&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); };
    return std::filesystem::path(win32::filled(fill)).parent_path();
  }();
  return folder;
}

}  // namespace lyapunov
