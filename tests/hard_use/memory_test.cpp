#include <fmt/format.h>

#include "backends/backends.hpp"
#include "tests/cli/shell.hpp"

// AddressSanitizer maps terabytes, so its programs cannot start under such a limit.
#ifndef LYAPUNOV_SANITIZED
namespace lyapunov::test {
namespace {

const std::string capped = "ulimit -v 524288; lyapunov ";

}  // namespace

TEST_CASE("within 512 MiB the drivers are refused by name, and the processor works") {
  const TempFolder folder;
  for (const std::string& backend : builtBackends()) {
    if (backend == "cpu") continue;
    CHECK_THAT(onlyMessage(shell(folder, fmt::format("{}render --backend {}", capped, backend)), 1),
               mentions("ulimit -v"));
  }
  CHECK_THAT(succeed(folder, capped + "devices"), mentions("cpu:0"));
  CHECK(folder.names().empty());
}

TEST_CASE("no more threads are used than the address space holds") {
  const TempFolder folder;
  CHECK_THAT(succeed(folder, "ulimit -v 250000; lyapunov devices --json | tr -d ' '"),
             mentions("\"threads\":1,"));
}

TEST_CASE(
    "larger pictures than memory holds are streamed, and a figure that does not fit is refused at once") {
  const TempFolder folder;
  const std::string render = "ulimit -v 300000; lyapunov render --iterations 2 --backend cpu --threads 2 ";
  succeed(folder, render + "--size 10000x10000 --depth 16 -o poster.tif -o poster.png");
  folder.write("old.svg", "old");
  CHECK_THAT(onlyMessage(shell(folder, render + "--size 8192x8192 -o old.svg"), 1),
             mentions("out of memory") && mentions(".tif"));
  CHECK(folder.names() == std::vector<std::string>{"old.svg", "poster.png", "poster.tif"});
  CHECK(folder.read("old.svg") == "old");
}

}  // namespace lyapunov::test
#endif
