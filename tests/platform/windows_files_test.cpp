#include <csignal>
#include <fstream>

#include "app/explorer/model/bookmarks.hpp"
#include "app/explorer/model/folder.hpp"
#include "engine/files/pending_file.hpp"
#include "engine/io/palette_library.hpp"
#include "engine/platform/process.hpp"
#include "engine/platform/user_folder.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {

TEST_CASE("a file that another program holds is refused before any work") {
  const TempFolder folder;
  const std::ifstream viewer(folder.write("a.png", "old"));  // The C library lets nobody replace it.
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov render --iterations 1e9 --no-cycle-exit -o a.png"), 2),
             mentions("'a.png': it is open in another program"));
  CHECK(folder.read("a.png") == "old");
  CHECK(folder.names().size() == 1);
}

TEST_CASE("if another program takes hold of a file meanwhile both it and the new one are kept") {
  const TempFolder folder;
  folder.write("a-2.png", "other");
  {
    PendingFile file(folder.write("a.png", "old"));
    file.write("new");
    const std::ifstream viewer(folder / "a.png");
    CHECK_THROWS_WITH(file.publish(), mentions("open in another program, so the new one is 'a-3.png'"));
  }
  CHECK(folder.read("a.png") + folder.read("a-2.png") + folder.read("a-3.png") == "oldothernew");
  CHECK(folder.names().size() == 3);
}

TEST_CASE("a read-only file and a folder are not replaced") {
  const TempFolder folder;
  std::filesystem::permissions(folder.write("in/kept", "old"), std::filesystem::perms::owner_read);
  CHECK_THROWS_WITH(PendingFile(folder / "in/kept"), mentions("Permission denied"));
  CHECK_THROWS_WITH(PendingFile(folder / "in"), mentions("it is a directory"));
  CHECK_THROWS_WITH(PendingFile(folder / "out/new"), mentions("there is no folder"));
  std::filesystem::permissions(folder / "in/kept", std::filesystem::perms::owner_all);
}

TEST_CASE("a killed render leaves the old file and nothing else") {
  const TempFolder folder;
  folder.write("a.png", "old");
  Process render({builtProgram(), "render", "--backend", "cpu", "--threads", "1", "--iterations", "1e9",
                  "--no-cycle-exit", "-o", "a.png", "-o", "b.png"},
                 folder.path());
  // The first is fully made before the second is begun.
  REQUIRE(eventually([&] { return folder.names().size() == 3; }));
  const std::string first = folder.names().front();
  render.signal(SIGTERM);
  render.wait();
  CHECK(eventually([&] { return folder.names().front() != first; }));
  CHECK(folder.read("a.png") == "old");
}

TEST_CASE("names that Windows forbids are refused with the reason") {
  const TempFolder folder;
  for (const char* name : {"ab:c.png", "a?.png", "a\".png", "a\t.png"})
    CHECK_THROWS_WITH(PendingFile(folder / name), mentions("cannot hold"));
  for (const char* name : {"nul.png", "COM1 .tar.png", "Lpt²"})
    CHECK_THROWS_WITH(PendingFile(folder / name), mentions("for a device"));
  CHECK_THROWS_WITH(PendingFile(folder / "a.png."), mentions("cannot end"));
  CHECK_NOTHROW(PendingFile(folder / "console.png"));

  explorer::Notices notices;
  explorer::Bookmarks bookmarks(folder.path(), notices);
  CHECK_THROWS_WITH(bookmarks.add("what?", {}), mentions("cannot hold"));
  CHECK(folder.names().empty());
  bookmarks.add("con", {});
  CHECK_THROWS_WITH(bookmarks.rename(0, "a\\b"), mentions("cannot hold"));
  CHECK(folder.names() == std::vector<std::string>{"0001 con.toml"});
}

TEST_CASE("a saved palette is not lost to a name that differs only in case") {
  const TempFolder folder;
  const std::string old = environmentValue("XDG_DATA_HOME").value_or("");
  setEnvironmentValue("XDG_DATA_HOME", folder.path().string());
  const PaletteLibrary library;
  setEnvironmentValue("XDG_DATA_HOME", old);
  const Palette palette = Scene().palette;
  library.save("été", palette, false);
  library.save("other", palette, false);
  CHECK_THROWS_WITH(library.save("Été", palette, false), mentions("already"));
  CHECK_THROWS_WITH(library.rename("other", "Été"), mentions("already"));
  CHECK_THROWS_WITH(library.save("aux", palette, false), mentions("for a device"));
  CHECK_NOTHROW(library.rename("other", "Other"));
  CHECK(library.names().size() == 2);
}

TEST_CASE("users' files go where Windows keeps them") {
  CHECK(usualFolder(UserFolder::State) == environmentValue("APPDATA").value());
  CHECK(usualFolder(UserFolder::Data) == environmentValue("APPDATA").value());
  CHECK(explorer::typedPath("C:\\a", "~\\b") == environmentValue("USERPROFILE").value() + "\\b");
}

TEST_CASE("a server's share is not taken for a folder on a drive") {
  // Nothing is opened.
  CHECK(absolutePath(R"(\\server\share\a.png)").string() == R"(\\server\share\a.png)");
  CHECK(explorer::typedPath("C:\\a", R"(\\server\share\a)").string() == R"(\\server\share\a)");
  CHECK(explorer::typedPath(R"(\\server\share\a)", "../b").string() == R"(\\server\share\b)");
}

}  // namespace lyapunov::test
