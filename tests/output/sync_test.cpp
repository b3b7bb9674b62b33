#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <functional>

#include "engine/files/publishing_queue.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

/// While it lives, it is told of each sync of a "file", a "folder" or a "disk", and gives its errno or 0.
struct SyncWatcher {
  static inline std::function<int(std::string_view)> watch;

  explicit SyncWatcher(std::function<int(std::string_view)> watcher) { watch = std::move(watcher); }
  SyncWatcher(const SyncWatcher&) = delete;
  SyncWatcher& operator=(const SyncWatcher&) = delete;
  ~SyncWatcher() { watch = nullptr; }

  static int sync(std::string_view what, long call, int descriptor) {
    if (!watch) return static_cast<int>(syscall(call, descriptor));
    errno = watch(what);
    return errno == 0 ? 0 : -1;
  }
};

PendingFiles numberedFiles(const TempFolder& folder, int first, int count) {
  PendingFiles files;
  for (int number = first; number < first + count; ++number)
    files.emplace_back(std::make_unique<PendingFile>(folder / std::to_string(number)))->write("new");
  return files;
}

}  // namespace

// These take the place of the C library's in this program.
extern "C" int fsync(int fd) {
  struct stat status {};
  fstat(fd, &status);
  return SyncWatcher::sync(S_ISDIR(status.st_mode) ? "folder" : "file", SYS_fsync, fd);
}
extern "C" int syncfs(int fd) noexcept { return SyncWatcher::sync("disk", SYS_syncfs, fd); }

TEST_CASE("outputs reach the disk before any replaces a file, and their names do afterwards") {
  const TempFolder folder;
  const Paths paths{folder.write("x.png", "old"), folder.write("x.tif", "old")};
  std::string seen;
  const SyncWatcher watcher([&](std::string_view what) {
    seen += fmt::format("{} with {} old; ", what,
                        (readBytes(paths[0]) == "old") + (readBytes(paths[1]) == "old"));
    return 0;
  });
  SamplePicture().write(paths);
  CHECK(seen == "file with 2 old; file with 2 old; folder with 0 old; ");
}

TEST_CASE("many files share one sync, which comes before they appear") {
  const TempFolder folder;
  std::string seen;
  const SyncWatcher watcher([&](std::string_view what) {
    seen += fmt::format("{} with {}; ", what, folder.names().size());
    return 0;
  });
  PendingFiles files = numberedFiles(folder, 0, 50);
  const std::size_t hidden = folder.names().size();
  PublishingQueue queue;
  queue.add(std::move(files));
  queue.finish();
  CHECK(seen == fmt::format("disk with {}; folder with 50; ", hidden));
}

TEST_CASE("a disk that fails to sync keeps the old file, and one that cannot sync is still written") {
  const TempFolder folder;
  folder.write("0", "old");
  const int error = GENERATE(EIO, EINVAL);
  const SyncWatcher watcher([&](std::string_view) { return error; });
  PublishingQueue queue;
  queue.add(numberedFiles(folder, 0, GENERATE(1, 50)));
  if (error == EIO) {
    CHECK_THROWS_WITH(queue.finish(), mentions("cannot write") && mentions("Input/output error"));
    CHECK(folder.names() == std::vector<std::string>{"0"});
  } else {
    queue.finish();
  }
  CHECK(folder.read("0") == (error == EIO ? "old" : "new"));
}

TEST_CASE("a queue that is dropped still publishes what it was given") {
  const TempFolder folder;
  const SyncWatcher watcher([](std::string_view) { return 0; });
  {
    PublishingQueue queue;
    for (int number = 0; number < 600; ++number) queue.add(numberedFiles(folder, number, 1));
  }
  CHECK(folder.names().size() == 600);
}

}  // namespace lyapunov::test
