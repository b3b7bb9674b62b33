#pragma once

#include <filesystem>

#include "engine/base/error.hpp"
#include "engine/files/bytes.hpp"
#include "engine/platform/draft.hpp"

namespace lyapunov {

class PendingFile;
using PendingFiles = std::vector<std::unique_ptr<PendingFile>>;

/// A file that takes the place of its target all at once, or not at all, even in a power cut. Where the
/// file system allows, even a killed process leaves nothing behind. A symbolic link is written through, and a
/// file that is replaced passes on its permissions.
class PendingFile {
 public:
  /// Throws bad input if the target cannot be written.
  explicit PendingFile(std::filesystem::path path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  /// As the user gave it.
  const std::filesystem::path& path() const { return path_; }
  /// For another program that writes it.
  Draft& draft() { return draft_; }
  /// Of what has been written here.
  std::uint64_t size() const { return size_; }

  /// Fails at once if the disk has no room for this many bytes.
  void requireRoom(std::uint64_t bytes) const;
  void write(ByteSpan bytes) { overwrite(size_, bytes); }
  void write(std::string_view text) { write(bytesOf(text)); }
  /// Writes anywhere. A gap holds zeros.
  void overwrite(std::uint64_t offset, ByteSpan bytes);

  /// Ends the writing and waits for the disk, which may report an error only now. The target is as it was.
  void close();
  /// Closes the file if need be, and puts it in the target's place.
  void publish() { publishAs(draft_.target()); }
  /// The same under another name in the target's folder.
  void publishAs(const std::filesystem::path& target);
  /// Publishes each, with as few waits for the disk as it can.
  static void publishAll(const PendingFiles& files);

 private:
  /// Words its SystemFault.
  void attempt(const std::function<void()>& step) const;

  std::filesystem::path path_;
  Draft draft_;
  std::uint64_t size_ = 0;
};

}  // namespace lyapunov
