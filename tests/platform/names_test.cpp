#include <future>

#include "app/explorer/model/bookmarks.hpp"
#include "app/explorer/model/folder.hpp"
#include "app/explorer/model/settings.hpp"
#include "engine/base/text.hpp"
#include "engine/files/folders.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/io/open.hpp"
#include "engine/platform/process.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

/// No one code page holds it, and its last character takes two of Windows' units.
const std::string worldly = "été Ляпунов 日本 😀";

}  // namespace

TEST_CASE("a path takes and gives UTF-8") {
  const std::filesystem::path path(worldly);
  CHECK(path.u32string() == U"été Ляпунов 日本 😀");
  CHECK(path.string() == worldly);
  CHECK(utf8Of(codePointsOf(worldly)) == worldly);
  CHECK_THROWS_WITH(codePointsOf("caf\xE9 noir"), mentions("not UTF-8"));
}

TEST_CASE("names in any script are written and opened and quoted") {
  const TempFolder folder;
  const std::string name = worldly + "/" + worldly;
  folder.write(name + ".map", "255 0 0\n0 0 255\n");
  succeed(folder, fmt::format("lyapunov render --backend cpu --size 8x8 --palette '{0}.map' -o '{0}.png' "
                              "-o '{0}.tif' -o '{0}.npz' -o '{0}.toml'",
                              name));
  for (const char* extension : {".png", ".tif", ".npz", ".toml"})
    CHECK(openScene(folder / (name + extension)).scene.size == Size{8, 8});
  CHECK(explorer::listFolder(folder / worldly, std::array<std::string_view, 1>{".png"}).at(0).name ==
        worldly + ".png");
  CHECK_THAT(onlyMessage(shell(folder, fmt::format("lyapunov render '{}.svg'", name)), 2),
             mentions(name + ".svg"));
}

TEST_CASE("standard output has the bytes that a file gets") {
  const TempFolder folder;
  const std::string curve = "lyapunov curve --pattern A --size 9";
  const std::string printed = succeed(folder, curve);
  succeed(folder, curve + " -o a.csv");
  CHECK(printed == folder.read("a.csv"));
  CHECK(std::ranges::count(printed, '\n') > 9);
  CHECK_THAT(succeed(folder, "lyapunov presets"), mentions("Rössler") && !mentions("\r"));
}

TEST_CASE("a path of over 260 characters is written and opened") {
  const TempFolder folder;
  const std::filesystem::path deep = folder / std::string(100, 'a') / std::string(100, 'b');
  REQUIRE_FALSE(makeFolders(deep));
  const std::filesystem::path path = deep / (std::string(200, 'c') + ".png");
  for (const char* size : {"8x8", "9x9"})
    CHECK(
        runLyapunov(folder, {"render", "--backend", "cpu", "--size", size, "-o", path.string()}).err.empty());
  CHECK(openScene(path).scene.size == Size{9, 9});
}

TEST_CASE("a file that is being read is replaced and its reader keeps the old one") {
  const TempFolder folder;
  OpenFile reader = openToRead(folder.write("a", "old"));
  PendingFile file(folder / "a");
  file.write("new");
  file.publish();
  CHECK(folder.read("a") == "new");
  CHECK(std::fgetc(reader.get()) == 'o');
  reader.reset();
  CHECK(folder.names().size() == 1);
}

TEST_CASE("those who lock one folder take turns") {
  const TempFolder folder;
  folder.write("count", "0");
  const auto count = [&] {
    for (int turn = 0; turn < 50; ++turn) {
      const FolderLock lock(folder.path());
      folder.write("count", std::to_string(std::stoi(folder.read("count")) + 1));
    }
  };
  auto other = std::async(std::launch::async, count);
  count();
  other.get();
  CHECK(folder.read("count") == "100");
}

TEST_CASE("the explorer's state comes back from a folder with a name in any script") {
  using namespace explorer;
  const TempFolder home;
  setEnvironmentValue("XDG_STATE_HOME", (home / worldly).string());
  const std::filesystem::path folder = defaultSettingsFolder();
  setEnvironmentValue("XDG_STATE_HOME", "");
  REQUIRE(folder == home / worldly / "lyapunov");
  Mailbox mailbox([] {});
  Notices notices;
  const Scene scene{.iterations = 1234};
  {
    Settings settings(folder, mailbox, notices);
    settings.preferences.samples = 3;
    settings.update(scene);
    Bookmarks bookmarks(folder / "bookmarks", notices);
    bookmarks.add(worldly, scene);
    bookmarks.add("swallow", {});
    bookmarks.rename(1, "Swallow");
    bookmarks.swapWithNext(0);
  }
  const Settings settings(folder, mailbox, notices);
  CHECK(settings.preferences.samples == 3);
  CHECK(settings.lastView().value().iterations == 1234);
  const Bookmarks bookmarks(folder / "bookmarks", notices);
  CHECK(bookmarks.all().at(0).name == "Swallow");
  CHECK(bookmarks.all().at(1).name == worldly);
  CHECK(bookmarks.all().at(1).scene.iterations == 1234);
}

}  // namespace lyapunov::test
