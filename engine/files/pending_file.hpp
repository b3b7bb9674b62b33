#pragma once

#include <filesystem>

#include "engine/base/error.hpp"
#include "engine/files/bytes.hpp"

namespace lyapunov {

class PendingFile;
using PendingFiles = std::vector<std::unique_ptr<PendingFile>>;

/// A file that takes the place of its target all at once, or not at all, even in a power cut. It is written
/// in the target's folder, with no name where the file system allows, so that even a killed process leaves
/// nothing behind. A symbolic link is written through, and a file that is replaced passes on its permissions.
class PendingFile {
 public:
  /// Throws bad input if the target cannot be written.
  explicit PendingFile(std::filesystem::path path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// As the user gave it.
  const std::filesystem::path& path() const { return path_; }
  /// Open for reading and writing, for libraries that do their own.
  int descriptor() const { return descriptor_; }

  /// Fails at once if the disk has no room for this many bytes.
  void requireRoom(std::uint64_t bytes) const;
  void write(ByteSpan bytes);
  void write(std::string_view text) { write(bytesOf(text)); }
  /// Replaces bytes that have been written.
  void overwrite(std::uint64_t offset, ByteSpan bytes);
  /// Counts bytes that were appended through the descriptor. The disk starts on them while more are made,
  /// which leaves less for `close` to wait for.
  void noteAppended(std::size_t bytes);

  /// Ends the writing and waits for the disk, which may report an error only now. The target is as it was.
  void close();
  /// Closes the file if need be, and puts it in the target's place.
  void publish() { publishAs(target_); }
  /// The same under another name in the target's folder.
  void publishAs(const std::filesystem::path& target);
  /// Publishes each, with as few waits for the disk as it can.
  static void publishAll(const PendingFiles& files);

 private:
  void moveTo(const std::filesystem::path& target);
  /// From errno.
  Error writeFailure() const;

  std::filesystem::path path_;
  std::filesystem::path target_;     ///< With links resolved.
  std::filesystem::path temporary_;  ///< Empty while the file has no name.
  int descriptor_ = -1;
  std::uint64_t appended_ = 0;
  bool synced_ = false;
};

}  // namespace lyapunov
