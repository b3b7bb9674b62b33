#include "engine/files/folders.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

int openFolder(const std::filesystem::path& folder) {
  return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

void syncFolder(const std::filesystem::path& folder) {
  const int descriptor = openFolder(folder);
  if (descriptor < 0) return;  // A folder may be writable and yet not readable.
  const int error = fsync(descriptor) == 0 ? 0 : errno;
  close(descriptor);
  if (error != 0 && error != EINVAL)  // That is a file system which cannot sync.
    throw failure("cannot write '{}': {}", folder.string(), std::generic_category().message(error));
}

std::error_code makeFolders(const std::filesystem::path& folder) {
  std::error_code problem;
  const std::filesystem::path whole = std::filesystem::absolute(folder, problem);
  std::filesystem::path there = whole;
  while (there.has_relative_path() && !std::filesystem::exists(there, problem)) there = there.parent_path();
  if (!std::filesystem::create_directories(folder, problem)) return problem;
  for (std::filesystem::path made = whole; made != there; made = made.parent_path())
    syncFolder(made.parent_path());
  return {};
}

FolderLock::FolderLock(const std::filesystem::path& folder) : descriptor_(openFolder(folder)) {
  while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) continue;
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace lyapunov
