#pragma once

#include <filesystem>
#include <string>

/// Marks a function that `find` must find.
#ifdef _WIN32
#define LYAPUNOV_MODULE_EXPORT __declspec(dllexport)
#else
#define LYAPUNOV_MODULE_EXPORT
#endif

namespace lyapunov {

/// A library that is loaded at run time. It is never unloaded, since its threads may outlive any use of it.
class SharedLibrary {
 public:
  /// An absolute path, or a bare file name, which is sought where the system keeps libraries and never in the
  /// working folder of a Windows program.
  explicit SharedLibrary(const std::filesystem::path& name);
  /// The program itself, with whatever it was linked with or had preloaded.
  static SharedLibrary program();

  explicit operator bool() const { return handle_ != nullptr; }
  /// Why it is not loaded, with its name.
  const std::string& problem() const { return problem_; }
  /// Null if the function or the library is missing.
  template <class FunctionPointer>
  FunctionPointer find(const char* name) const {
    return reinterpret_cast<FunctionPointer>(handle_ == nullptr ? nullptr : address(name));
  }

 private:
  SharedLibrary() = default;
  void* address(const char* name) const;

  void* handle_ = nullptr;
  std::string problem_;
};

/// The folder of the program or library that has this code in it.
const std::filesystem::path& ownFolder();

}  // namespace lyapunov
