#include <fmt/format.h>

#include <csignal>

#include "app/program/shader_cache.hpp"
#include "backends/backends.hpp"
#include "engine/formats/png.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

std::vector<std::string> backendsWithDevices() {
  std::vector<std::string> names;
  for (const BackendListing& listing : listBackends()) {
    if (!listing.devices.empty()) names.push_back(listing.name);
  }
  return names;
}

}  // namespace

TEST_CASE("a killed render leaves nothing, even with no -o") {
  const TempFolder folder;
  Process render({builtProgram(), "render", "--backend", "cpu", "--threads", "1", "--iterations", "1e7",
                  "--no-cycle-exit"},
                 folder.path());
  REQUIRE(eventually([&] { return render.hasFileOpenIn(folder.path()); }));
  render.signal(SIGKILL);
  CHECK(render.wait().status == 128 + SIGKILL);
  CHECK(folder.names().empty());
}

TEST_CASE("renders that run together with no -o each get a name") {
  const TempFolder folder;
  succeed(folder, "for n in 1 2 3 4; do lyapunov render --backend cpu --size 30${n}x300 & done; wait");
  int widths = 0;
  for (const std::string& name : folder.names()) widths += readPng(folder / name).size.width;
  CHECK(widths == 301 + 302 + 303 + 304);
}

TEST_CASE("two processes that share an output and an empty cache leave one of their pictures") {
  const TempFolder folder;
  for (const std::string& backend : backendsWithDevices()) {
    const std::string render =
        "XDG_CACHE_HOME=$PWD/cache lyapunov render --size 64x64 --a 3:3.5 --b 3:3.5 --backend " + backend;
    succeed(folder, fmt::format("{0} -o both.png & {0} --x0 0.3 -o both.png && wait $!", render));
    succeed(folder, fmt::format("{0} -o one.png && {0} --x0 0.3 -o other.png", render));
    const std::string both = folder.read("both.png");
    CHECK((both == folder.read("one.png") || both == folder.read("other.png")));
  }
}

TEST_CASE("a shader cache that does not exist yet is judged by the disk that it would be made on") {
  // Filling a disk takes a mount, but /proc never has room.
  CHECK(lacksRoomForShaderCache("/proc/new/cache"));
  CHECK_FALSE(lacksRoomForShaderCache(TempFolder().path() / "new/cache"));
}

TEST_CASE("each backend renders with no home folder") {
  const TempFolder folder;
  for (const std::string& backend : backendsWithDevices()) {
    succeed(folder,
            "env -u HOME -u XDG_CACHE_HOME POCL_CACHE_DIR=$XDG_CACHE_HOME/pocl MESA_SHADER_CACHE_DIR="
            "$XDG_CACHE_HOME lyapunov render --size 8x8 --a 3:3.5 --b 3:3.5 -o x.png --backend " +
                backend);
    CHECK(readPng(folder / "x.png").size == Size{8, 8});
  }
}

TEST_CASE("a German locale changes no file") {
  const TempFolder folder;
  succeed(folder, "localedef -i de_DE -f ISO-8859-1 ./de_DE && mkdir plain german");
  const std::string german = "export LOCPATH=$PWD LC_ALL=de_DE; ";
  REQUIRE(succeed(folder, german + "locale decimal_point") == ",\n");
  const std::string render =
      " && lyapunov render --size 1200x4 --formula 'r·sin(π·x)/4.5' --a 2.5:3.75 --dpi 72.5 -o x.toml "
      "-o x.png -o x.tif -o x.svg -o x.npy && lyapunov render x.tif -o again.png";
  succeed(folder, "cd plain" + render);
  succeed(folder, german + "cd german" + render);
  succeed(folder, "diff -r plain german");
}

}  // namespace lyapunov::test
