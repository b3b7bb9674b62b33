#pragma once

#include <filesystem>
#include <system_error>

namespace lyapunov {

/// Returns once the names in the folder would survive a power cut.
void syncFolder(const std::filesystem::path& folder);

/// Makes the folder and those above it, so that they too would survive one.
std::error_code makeFolders(const std::filesystem::path& folder);

/// Processes that lock one folder take turns. It locks nothing if the folder is missing or cannot be locked.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace lyapunov
