#include "engine/platform/draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "engine/platform/fault.hpp"

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

namespace lyapunov {
namespace {

namespace fs = std::filesystem;

constexpr mode_t permissionBits = 0777;
constexpr mode_t newFileMode = 0666;

/// The end of a chain of links, which need not exist yet.
fs::path linkTarget(fs::path path) {
  for (std::error_code notALink;;) {
    const fs::path next = fs::read_symlink(path, notALink);
    if (notALink) return fs::absolute(path);
    path = path.parent_path() / next;
  }
}

/// Negative where the system has no nameless files (NFS, FAT, macOS) or no way to name them later.
int openNameless([[maybe_unused]] const fs::path& folder, [[maybe_unused]] mode_t mode) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
#endif
  return -1;
}

bool syncFile(int descriptor) {
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the bytes in the drive's cache.
  if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(descriptor) == 0 || errno == EINVAL;  // That is a file system which cannot sync.
}

}  // namespace

Draft::Draft(const fs::path& path) {
  struct stat old {};
  const bool replacing = stat(path.c_str(), &old) == 0;
  if (!replacing && (errno != ENOENT || !path.has_filename())) throw lastFault();
  if (replacing) {
    if (!S_ISREG(old.st_mode)) {
      throw SystemFault(std::errc::invalid_argument,
                        S_ISDIR(old.st_mode) ? "it is a directory" : "it is not a regular file");
    }
    // A rename would replace a read-only file, which its owner means to keep.
    if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) throw lastFault();
  }
  target_ = linkTarget(path);

  const mode_t mode = replacing ? old.st_mode & permissionBits : newFileMode;
  handle_ = openNameless(target_.parent_path(), mode);
  if (handle_ < 0) {
    takeName([&](const fs::path& name) {
      handle_ = open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
      if (handle_ < 0 && errno == EDQUOT)
        throw SystemFault(std::errc::no_space_on_device, lastFault().what());
      return handle_ >= 0;
    });
  }
  if (replacing) {
    // Only root may give a file away. If its group cannot be kept either, the new group gains no rights.
    const bool sameGroup = fchown(handle_, old.st_uid, old.st_gid) == 0 ||
                           fchown(handle_, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(handle_, sameGroup ? mode : static_cast<mode_t>(mode & (~S_IRWXG | (mode & S_IRWXO) << 3)));
  }
}

Draft::~Draft() {
  if (handle_ >= 0) ::close(handle_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

std::uint64_t Draft::size() const {
  struct stat now {};
  return fstat(handle_, &now) == 0 ? now.st_size : 0;
}

std::optional<std::uint64_t> Draft::freeBytes() const {
  struct statvfs disk {};
  if (fstatvfs(handle_, &disk) != 0 || disk.f_blocks == 0) return std::nullopt;
  return std::uint64_t{disk.f_bfree} * disk.f_frsize;
}

void Draft::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    // macOS refuses 2 GB at once.
    const std::size_t count = std::min<std::size_t>(bytes.size(), 1 << 30);
    const ssize_t written = pwrite(handle_, bytes.data(), count, static_cast<off_t>(offset));
    if (written >= 0) {
      bytes = bytes.subspan(written);
      offset += written;
    } else if (errno != EINTR) {
      throw lastFault();
    }
  }
}

void Draft::startSaving([[maybe_unused]] std::uint64_t offset, [[maybe_unused]] std::uint64_t count) {
#ifdef __linux__
  // It leaves any error for fsync to report.
  sync_file_range(handle_, static_cast<off_t>(offset), static_cast<off_t>(count), SYNC_FILE_RANGE_WRITE);
#endif
}

std::string Draft::shareWithChild() { return temporary_.empty() ? "/dev/stdout" : temporary_.string(); }

bool Draft::syncDisk() {
#ifdef __linux__
  // On FUSE, syncfs does nothing and reports success.
  struct statfs disk {};
  if (fstatfs(handle_, &disk) == 0 && disk.f_type != FUSE_SUPER_MAGIC) return syncfs(handle_) == 0;
#endif
  return false;
}

void Draft::close(bool sync) {
  if (handle_ < 0) return;
  if (sync && !syncFile(handle_)) throw lastFault();
  if (temporary_.empty()) {
    const std::string self = "/proc/self/fd/" + std::to_string(handle_);
    takeName([&](const fs::path& name) {
      return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    });
  }
  if (::close(std::exchange(handle_, -1)) != 0) throw lastFault();
}

void Draft::moveTo(const fs::path& target) {
  if (rename(temporary_.c_str(), target.c_str()) != 0) throw lastFault();
  temporary_.clear();
}

}  // namespace lyapunov
