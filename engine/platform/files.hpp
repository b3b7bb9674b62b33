#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace lyapunov {

#ifdef _WIN32
using SystemHandle = void*;
constexpr SystemHandle noHandle = nullptr;  // NOLINT(misc-misplaced-const)
#else
using SystemHandle = int;
constexpr SystemHandle noHandle = -1;
#endif

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// As bytes, and without keeping anyone from replacing it. Throws a SystemFault.
OpenFile openToRead(const std::filesystem::path& path);
bool seekTo(std::FILE* file, std::uint64_t offset);
/// Makes an empty file, unless the name is taken. Any other failure is a SystemFault.
bool createIfAbsent(const std::filesystem::path& path);

/// Why no file can have this name here, or else empty.
std::string whyForbidden(std::string_view fileName);
/// MinGW's `absolute` takes \\server\share for a folder on the current drive.
std::filesystem::path absolutePath(const std::filesystem::path& path);
/// `(folder / path).lexically_normal()`, in which MinGW would do the same.
std::filesystem::path normalPath(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Whether lists of files leave it out.
bool isHidden(const std::filesystem::path& path);

/// Returns once the names in the folder would survive a power cut. Throws a SystemFault.
void flushFolder(const std::filesystem::path& folder);

/// Processes that lock one folder take turns. It locks nothing if the folder is missing or cannot be locked.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  SystemHandle handle_ = noHandle;
};

}  // namespace lyapunov
