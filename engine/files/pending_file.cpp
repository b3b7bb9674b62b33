#include "engine/files/pending_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <map>
#include <system_error>
#include <utility>

#include "engine/files/folders.hpp"

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

namespace lyapunov {
namespace {

namespace fs = std::filesystem;

constexpr mode_t permissionBits = 0777;
constexpr mode_t newFileMode = 0666;
/// Syncing a whole file system is one wait for the disk, but a wait for other programs' data too.
constexpr std::size_t mostFilesSyncedApart = 16;
constexpr std::uint64_t writebackBytes = 1 << 20;

std::string lastSystemError() { return std::generic_category().message(errno); }

/// The end of a chain of links, which need not exist yet.
fs::path linkTarget(fs::path path) {
  for (std::error_code notALink;;) {
    const fs::path next = fs::read_symlink(path, notALink);
    if (notALink) return fs::absolute(path);
    path = path.parent_path() / next;
  }
}

/// Calls `create` with hidden names beside the target until one is free. Empty, with errno set, on failure.
template <class Create>
fs::path createBeside(const fs::path& target, const Create& create) {
  for (auto number = std::chrono::steady_clock::now().time_since_epoch().count();; ++number) {
    fs::path name = target.parent_path() / fmt::format(".lyapunov-{}-{:x}.part", getpid(), number);
    if (create(name.c_str())) return name;
    if (errno != EEXIST) return {};
  }
}

/// Negative where the system has no nameless files (NFS, FAT, macOS) or no way to name them later.
int openNameless([[maybe_unused]] const fs::path& folder, [[maybe_unused]] mode_t mode) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
#endif
  return -1;
}

/// False where that cannot be done, or fails. Each file's own sync then tells whether the failure concerns
/// it.
bool syncFileSystem([[maybe_unused]] int descriptor) {
#ifdef __linux__
  // On FUSE, syncfs does nothing and reports success.
  struct statfs disk {};
  if (fstatfs(descriptor, &disk) == 0 && disk.f_type != FUSE_SUPER_MAGIC) return syncfs(descriptor) == 0;
#endif
  return false;
}

}  // namespace

PendingFile::PendingFile(fs::path path) : path_(std::move(path)) {
  const auto refusal = [&](const std::string& cause) {
    return badInput("cannot write '{}': {}", path_.string(), cause);
  };
  struct stat old {};
  const bool replacing = stat(path_.c_str(), &old) == 0;
  if (!replacing && (errno != ENOENT || !path_.has_filename())) throw refusal(lastSystemError());
  if (replacing) {
    if (!S_ISREG(old.st_mode))
      throw refusal(S_ISDIR(old.st_mode) ? "it is a directory" : "it is not a regular file");
    // A rename would replace a read-only file, which its owner means to keep.
    if (faccessat(AT_FDCWD, path_.c_str(), W_OK, AT_EACCESS) != 0) throw refusal(lastSystemError());
  }
  target_ = linkTarget(path_);

  const mode_t mode = replacing ? old.st_mode & permissionBits : newFileMode;
  descriptor_ = openNameless(target_.parent_path(), mode);
  if (descriptor_ < 0) {
    temporary_ = createBeside(target_, [&](const char* name) {
      descriptor_ = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
      return descriptor_ >= 0;
    });
  }
  if (descriptor_ < 0) {
    if (errno == ENOSPC || errno == EDQUOT) throw writeFailure();
    throw refusal(errno == ENOENT ? fmt::format("there is no folder '{}'", target_.parent_path().string())
                                  : lastSystemError());
  }
  if (replacing) {
    // Only root may give a file away. If its group cannot be kept either, the new group gains no rights.
    const bool sameGroup = fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(descriptor_, sameGroup ? mode : mode & (~S_IRWXG | (mode & S_IRWXO) << 3));
  }
}

PendingFile::~PendingFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

Error PendingFile::writeFailure() const {
  const std::string cause = lastSystemError();
  return failure("cannot write '{}': {}", path_.string(), cause);
}

void PendingFile::requireRoom(std::uint64_t bytes) const {
  struct statvfs disk {};
  if (fstatvfs(descriptor_, &disk) != 0 || disk.f_blocks == 0) return;
  const std::uint64_t room = std::uint64_t{disk.f_bfree} * disk.f_frsize;
  constexpr std::uint64_t megabyte = 1'000'000;
  if (room < bytes) {
    throw failure("cannot write '{}': No space left on device; it needs {} MB and {} MB are free",
                  path_.string(), (bytes + megabyte - 1) / megabyte, room / megabyte);
  }
}

void PendingFile::write(ByteSpan bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes = bytes.subspan(written);
      noteAppended(written);
    } else if (errno != EINTR) {
      throw writeFailure();
    }
  }
}

void PendingFile::overwrite(std::uint64_t offset, ByteSpan bytes) {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) throw writeFailure();
  write(bytes);
  if (lseek(descriptor_, 0, SEEK_END) < 0) throw writeFailure();
}

void PendingFile::noteAppended(std::size_t bytes) {
  [[maybe_unused]] const auto from = static_cast<off_t>(appended_ / writebackBytes * writebackBytes);
  appended_ += bytes;
  [[maybe_unused]] const auto to = static_cast<off_t>(appended_ / writebackBytes * writebackBytes);
#ifdef __linux__
  // It does not wait, so it leaves any error for fsync to report.
  if (to > from) sync_file_range(descriptor_, from, to - from, SYNC_FILE_RANGE_WRITE);
#endif
}

void PendingFile::close() {
  if (descriptor_ < 0) return;
  // EINVAL is a file system that cannot sync.
  if (!synced_ && fsync(descriptor_) != 0 && errno != EINVAL) throw writeFailure();
  if (temporary_.empty()) {
    const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
    temporary_ = createBeside(target_, [&](const char* name) {
      return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    });
    if (temporary_.empty()) throw writeFailure();
  }
  if (::close(std::exchange(descriptor_, -1)) != 0) throw writeFailure();
}

void PendingFile::moveTo(const fs::path& target) {
  close();
  if (rename(temporary_.c_str(), target.c_str()) != 0) throw writeFailure();
  temporary_.clear();
}

void PendingFile::publishAs(const fs::path& target) {
  moveTo(target);
  syncFolder(target_.parent_path());
}

void PendingFile::publishAll(const PendingFiles& files) {
  std::map<fs::path, bool> synced;  // By folder.
  for (const auto& file : files) {
    const auto [folder, first] = synced.try_emplace(file->target_.parent_path(), false);
    if (first && files.size() > mostFilesSyncedApart) folder->second = syncFileSystem(file->descriptor_);
    file->synced_ = folder->second;
    file->moveTo(file->target_);
  }
  for (const auto& folder : synced) syncFolder(folder.first);
}

}  // namespace lyapunov
