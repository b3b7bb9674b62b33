#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "backends/backends.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {

TEST_CASE("only a terminal gets a progress bar, and a signal stops the render and leaves the old file") {
  const TempFolder folder;
  folder.write("old.png", "old");
  const std::string slow = "exec \"$0\" render --backend cpu --threads 1 --iterations 1e7 --no-cycle-exit ";
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
  std::array<char, 256> text{};
  REQUIRE(ptsname_r(terminal, text.data(), text.size()) == 0);
  Process logged({"sh", "-c", slow + "-o old.png -o new.npy", builtProgram()}, folder.path());
  Process watched({"sh", "-c", slow + "2>" + text.data(), builtProgram()}, folder.path());
  REQUIRE(eventually([&] { return logged.hasFileOpenIn(folder.path()); }));
  std::string shown;
  REQUIRE(eventually([&] {
    shown.append(text.data(), std::max<ssize_t>(0, read(terminal, text.data(), text.size())));
    return std::ranges::count(shown, '\r') > 20;
  }));
  CHECK_THAT(shown, mentions("\r[....") && mentions(" left"));
  for (const auto& [process, signal] : {std::pair{&logged, SIGINT}, {&watched, SIGTERM}}) {
    process->signal(signal);
    process->signal(signal);
  }
  const Finished finished = logged.wait();
  CHECK(finished.status == 130);
  CHECK(finished.err == "lyapunov: interrupted\n");
  CHECK(watched.wait().status == 130);
  close(terminal);
  CHECK(folder.names() == std::vector<std::string>{"old.png"});
  CHECK(folder.read("old.png") == "old");
}

TEST_CASE("the program unloads its libraries as usual, with every backend and after an error") {
  const TempFolder folder;
  for (const BackendListing& backend : listBackends()) {
    if (backend.devices.empty()) continue;
    for (const auto& [output, status] : {std::pair{"a.png", 0}, {"no/a.png", 2}}) {
      const Finished finished = run({"env", "LD_DEBUG=files", builtProgram(), "render", "--size", "8x8",
                                     "--precision", "f32", "--backend", backend.name, "-o", output},
                                    folder.path());
      CHECK(finished.status == status);
      // The loader names the program itself with an empty string.
      CHECK(finished.err.find("calling fini:  [0]") != std::string::npos);
    }
  }
}

TEST_CASE("a write that fails leaves the old file and no other") {
  const TempFolder folder;
  folder.write("old.png", "old");
  CHECK_THAT(onlyMessage(shell(folder, "ulimit -f 4; lyapunov render --size 200x200 -o old.png"), 1),
             mentions("old.png"));
  CHECK(folder.names() == std::vector<std::string>{"old.png"});
  CHECK(folder.read("old.png") == "old");
}

TEST_CASE("a closed pipe is an error, and the picture is still written") {
  const TempFolder folder;
  const Finished finished =
      shell(folder, "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; lyapunov render --size 8x8 --json -o a.png >&4");
  CHECK_THAT(onlyMessage(finished, 1), mentions("Broken pipe"));
  CHECK(folder.read("a.png").starts_with("\x89PNG"));
}

}  // namespace lyapunov::test
