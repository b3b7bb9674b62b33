#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>

#include "engine/files/pending_file.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

namespace fs = std::filesystem;

void replaceFile(const fs::path& path, std::string_view text) {
  PendingFile file(path);
  file.write(text);
  file.publish();
}

/// Makes writes past a size fail, as they do on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &old_);
    const rlimit limit{bytes, old_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &old_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit old_{};
  void (*handler_)(int);
};

/// The wait status of a child process that exits with what `work` returns.
int statusOfChild(const std::function<int()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work());
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

}  // namespace

TEST_CASE("a full disk keeps every old file and leaves no new one") {
  const std::string name = GENERATE("x.png", "x.tif", "x.npy", "x.svg");
  const TempFolder folder;
  folder.write(name, "old");
  folder.write("x.toml", "old");
  const SamplePicture picture({300, 200});
  std::string message;
  try {
    const FileSizeLimit limit(8000);
    picture.write({folder / "x.toml", folder / name});
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::Failed) message = error.what();
  }
  CHECK_THAT(message, mentions(name) && mentions("too large"));
  CHECK(folder.read(name) == "old");
  CHECK(folder.read("x.toml") == "old");
  CHECK(folder.names().size() == 2);
}

TEST_CASE("a killed writer keeps the old file and leaves nothing else") {
  const TempFolder folder;
  const fs::path path = folder.write("x", "old");
  const int status = statusOfChild([&] {
    PendingFile file(path);
    file.write("new");
    return raise(SIGKILL);
  });
  CHECK(WTERMSIG(status) == SIGKILL);
  CHECK(folder.read("x") == "old");
  CHECK(folder.names().size() == 1);
}

TEST_CASE("links are written through, even to a file that is not there yet") {
  const TempFolder folder;
  fs::create_directory(folder / "inner");
  fs::create_symlink("inner/second", folder / "first");
  fs::create_symlink("target", folder / "inner/second");
  for (const char* text : {"made", "replaced"}) {
    replaceFile(folder / "first", text);
    CHECK(folder.read("inner/target") == text);
    CHECK(fs::is_symlink(folder / "first"));
  }
  fs::create_symlink("loop", folder / "loop");
  CHECK_THROWS_WITH(PendingFile(folder / "loop"), mentions("symbolic links"));
}

TEST_CASE("a replaced file keeps its permissions, and a new one follows the umask") {
  const TempFolder folder;
  const auto mode = static_cast<fs::perms>(GENERATE(0600, 0664));
  fs::permissions(folder.write("old", ""), mode);
  const mode_t oldMask = umask(027);
  replaceFile(folder / "old", "text");
  replaceFile(folder / "new", "text");
  umask(oldMask);
  CHECK(fs::status(folder / "old").permissions() == mode);
  CHECK(fs::status(folder / "new").permissions() == static_cast<fs::perms>(0640));
}

TEST_CASE("a read-only file or folder is refused") {
  const TempFolder folder;
  fs::permissions(folder.path(), fs::perms::all);
  fs::permissions(folder.write("kept", "old"), static_cast<fs::perms>(0444));
  fs::create_directory(folder / "shut");
  fs::permissions(folder / "shut", static_cast<fs::perms>(0555));
  const auto [name, refused] =
      GENERATE(table<std::string, bool>({{"kept", true}, {"shut/x", true}, {"new", false}}));
  const int status = statusOfChild([&folder, path = name] {
    constexpr uid_t nobody = 65534;  // Root may write anything.
    if (chdir(folder.path().c_str()) != 0 || (geteuid() == 0 && seteuid(nobody) != 0)) return 2;
    try {
      const PendingFile file(path);
    } catch (const Error& error) {
      return std::string_view(error.what()).ends_with("Permission denied") ? 1 : 2;
    }
    return 0;
  });
  CHECK(WEXITSTATUS(status) == (refused ? 1 : 0));
}

TEST_CASE("a pipe is not replaced by a file") {
  const TempFolder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  CHECK_THROWS_WITH(PendingFile(folder / "pipe"), mentions("not a regular file"));
}

}  // namespace lyapunov::test
