#include <filesystem>

#include "app/program/command_line.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

/// A caller's folder, in which the package tools and CMake are stand-ins that only log their arguments.
class MockMachine {
 public:
  MockMachine() {
    // Every package is installed, except those named in the file `absent`.
    program("tools/dpkg-query",
            R"(shift 3; for name; do grep -qxF -- "$name" absent || printf 'installed:%s ' "$name"; done)");
    program("tools/sudo", R"(exec "$@")");
    program("tools/apt-get", R"(echo "apt-get $*" | tee -a log)");
    program("tools/cmake",
            R"(echo "cmake $*" >>log; cat complaint 2>/dev/null && exit 1; echo no work to do)");
    program("build/bin/lyapunov", R"(printf '%s|' "$@"; ls -d caller; exit 7)");
    program("build/bin/lyapunov-explorer", R"(echo "explorer $*")");
    folder.write("build/CMakeCache.txt", "CMAKE_BUILD_TYPE:STRING=Release\n");
    for (const char* empty : {"absent", "caller"}) folder.write(empty, "");
  }

  Finished runScript(const std::string& arguments) const {
    return shell(folder, "PATH=$PWD/tools:$PATH LYAPUNOV_BUILD=$PWD/build " +
                             shellWord(LYAPUNOV_SOURCE_DIR "/scripts/run") + " " + arguments);
  }

  TempFolder folder;

 private:
  void program(const std::string& name, const std::string& body) const {
    std::filesystem::permissions(folder.write(name, "#!/bin/sh\n" + body + "\n"),
                                 std::filesystem::perms::owner_all);
  }
};

}  // namespace

TEST_CASE("scripts/run adds nothing to a program that is ready") {
  const MockMachine machine;
  const Finished finished = machine.runScript("render -o 'a b.png'");
  CHECK(finished.out == "render|-o|a b.png|caller\n");
  CHECK(finished.err.empty());
  CHECK(finished.status == 7);
  CHECK_THAT(machine.folder.read("log"),
             mentions("--target lyapunov ") && !mentions("apt-get") && !mentions("-S "));
}

TEST_CASE("scripts/run installs only the missing packages that its program needs") {
  const MockMachine machine;
  machine.folder.write("absent", "libtbb-dev\nlibimgui-dev\ncatch2\n");
  const Finished rendered = machine.runScript("render");
  CHECK(rendered.out == "render|caller\n");
  CHECK_THAT(rendered.err, mentions("installing libtbb-dev\n"));
  CHECK_THAT(machine.folder.read("log"), mentions(" libtbb-dev\ncmake -S "));

  const Finished explored = machine.runScript("explore a.png");
  CHECK(explored.out == "explorer a.png\n");
  CHECK_THAT(explored.err, mentions("installing libtbb-dev libimgui-dev\n"));
}

TEST_CASE("scripts/run shows a failed build and does not run the old program") {
  const MockMachine machine;
  machine.folder.write("complaint", "error: no\n");
  const Finished finished = machine.runScript("render");
  CHECK(finished.status == 1);
  CHECK(finished.out.empty());
  CHECK(finished.err == "error: no\n");
}

}  // namespace lyapunov::test
