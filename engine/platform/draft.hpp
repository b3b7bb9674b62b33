#pragma once

#include <functional>
#include <optional>
#include <span>

#include "engine/platform/files.hpp"

namespace lyapunov {

/// A new file in its target's folder, with the permissions of the file that it will replace. Where the file
/// system allows, it vanishes with a process that is killed before closing it. Failures are SystemFaults.
class Draft {
 public:
  /// Fails if the target cannot be written.
  explicit Draft(const std::filesystem::path& path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Absolute, with links resolved.
  const std::filesystem::path& target() const { return target_; }
  SystemHandle handle() const { return handle_; }
  std::uint64_t size() const;
  std::optional<std::uint64_t> freeBytes() const;

  void write(std::uint64_t offset, std::span<const std::uint8_t> bytes);
  /// Lets the disk start on these bytes, and does not wait.
  void startSaving(std::uint64_t offset, std::uint64_t count);
  /// Lets a ChildProcess write the file, and returns the name by which it can.
  std::string shareWithChild();
  /// Waits for all files on its disk at once. False where that cannot be done, or fails.
  bool syncDisk();
  /// If it is open. With `sync` it waits for the disk.
  void close(bool sync);
  /// Once it is closed. The target is in its folder.
  void moveTo(const std::filesystem::path& target);

 private:
  /// Calls `create` with hidden names beside the target until one is free, and makes that `temporary_`.
  void takeName(const std::function<bool(const std::filesystem::path&)>& create);

  std::filesystem::path target_;
  std::filesystem::path temporary_;  ///< Empty while the file has no name.
  SystemHandle handle_ = noHandle;
#ifdef _WIN32
  void reprieve();
  SystemHandle doom_ = noHandle;  ///< A second handle, which has marked the file for deletion.
#endif
};

}  // namespace lyapunov
