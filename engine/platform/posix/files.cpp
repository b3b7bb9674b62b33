#include "engine/platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "engine/platform/fault.hpp"

namespace lyapunov {
namespace {

int openFolder(const std::filesystem::path& folder) {
  return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

OpenFile openToRead(const std::filesystem::path& path) {
  OpenFile file(std::fopen(path.c_str(), "rb"));
  if (!file) throw lastFault();
  return file;
}

bool seekTo(std::FILE* file, std::uint64_t offset) {
  return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool createIfAbsent(const std::filesystem::path& path) {
  const OpenFile file(std::fopen(path.c_str(), "wx"));
  if (!file && errno != EEXIST) throw lastFault();
  return file != nullptr;
}

std::string whyForbidden(std::string_view fileName) {
  return fileName.find('/') == std::string_view::npos ? "" : "a file's name cannot hold /";
}

std::filesystem::path absolutePath(const std::filesystem::path& path) {
  std::error_code unknown;
  const std::filesystem::path whole = std::filesystem::absolute(path, unknown);
  return unknown ? path : whole;
}

std::filesystem::path normalPath(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return (folder / path).lexically_normal();
}

bool isHidden(const std::filesystem::path& path) { return path.filename().native().starts_with('.'); }

void flushFolder(const std::filesystem::path& folder) {
  const int descriptor = openFolder(folder);
  if (descriptor < 0) return;  // A folder may be writable and yet not readable.
  const int error = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  // EINVAL is a file system that cannot sync.
  if (error != 0 && error != EINVAL) throw SystemFault(static_cast<std::errc>(error));
}

FolderLock::FolderLock(const std::filesystem::path& folder) : handle_(openFolder(folder)) {
  while (handle_ >= 0 && flock(handle_, LOCK_EX) != 0 && errno == EINTR) continue;
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(handle_);
}

}  // namespace lyapunov
