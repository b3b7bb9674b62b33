#include "app/explorer/model/files.hpp"

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/folder.hpp"
#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

Scene littleSwallow() {
  return {.pattern = "ABB", .view = {{3.81, 3.87}, {3.81, 3.87}}, .size = {45, 30}, .samples = 2};
}

}  // namespace

TEST_CASE("an export is render's picture, and opens as its scene") {
  Headless app;
  startExport(app.explorer, littleSwallow(), app.folder / "out.png");
  app.until([&] { return !app.explorer.exporting.running(); });
  CHECK_THAT(app.notices(), mentions("Exported out.png"));
  CHECK((readPng(app.folder / "out.png") == pictureOf(littleSwallow(), PixelFormat::Rgb8)));
  CHECK(openFile(app.explorer, app.folder / "out.png"));
  CHECK(app.explorer.scene() == littleSwallow());
}

TEST_CASE("the picture keeps up during an export, and cancelling it keeps the old file") {
  Headless app({.backend = "cpu"});
  Explorer& explorer = app.explorer;
  const auto path = app.folder.write("out/poster.png", "old");
  startExport(explorer, withIterations(littleSwallow(), maxIterations), path);
  CHECK_THROWS_WITH(startExport(explorer, littleSwallow(), app.folder / "other.png"), mentions("poster.png"));
  explorer.go(littleSwallow());
  app.until([&] { return explorer.status().finished && explorer.exporting.progress() > 0; });

  explorer.exporting.cancel();
  app.until([&] { return !explorer.exporting.running(); });
  CHECK_THAT(app.notices(), mentions("cancelled"));
  CHECK(readBytes(path) == "old");
}

TEST_CASE("an export that cannot be written is refused at once") {
  Headless app;
  CHECK_THROWS_WITH(startExport(app.explorer, littleSwallow(), app.folder / "missing/out.png"),
                    mentions("missing"));
  CHECK_FALSE(app.explorer.exporting.running());
}

TEST_CASE("a saved scene keeps its own size, not the window's") {
  Headless app({.scene = littleSwallow()});
  saveScene(app.explorer, app.folder / "scene.toml");
  CHECK(openScene(app.folder / "scene.toml").scene == littleSwallow());
  CHECK_THROWS_WITH(saveScene(app.explorer, app.folder / "scene.png"), mentions(".toml"));
}

TEST_CASE("a .map file changes the palette alone, and a bad file changes nothing") {
  Headless app({.scene = littleSwallow()});
  std::string ramp;
  for (int level = 0; level < 256; ++level) ramp += fmt::format("{} 0 0\n", level);
  CHECK_FALSE(openFile(app.explorer, app.folder.write("RED.MAP", ramp)));
  Scene expected = littleSwallow();
  expected.palette = openPalette((app.folder / "RED.MAP").string());
  CHECK(app.explorer.scene() == expected);
  CHECK_THROWS_WITH(openFile(app.explorer, app.folder.write("bad.toml", "pattern = 7")),
                    mentions("bad.toml"));
  CHECK(app.explorer.scene() == expected);
}

TEST_CASE("a file that holds only a palette recolours the view") {
  Headless app({.scene = littleSwallow()});
  const auto file = app.folder.write(
      "p.toml",
      "[palette.order]\nrange = 0.00678\ncolours = ['#123']\n[palette.chaos]\ncolours = ['#456']\n");
  CHECK_FALSE(openFile(app.explorer, file));
  Scene expected = littleSwallow();
  expected.palette = openPalette(file.string());
  CHECK(app.explorer.scene() == expected);
  CHECK_FALSE(openFile(
      app.explorer, app.folder.write("a.ugr", "A {gradient: index=0 color=1}\nB {gradient: index=0 color=2}"),
      "B"));
  CHECK(app.explorer.scene().palette.order.colours.front() == Rgb{2, 0, 0});
}

TEST_CASE("the last view and the bookmarks are on disk while the explorer still runs") {
  Headless first;
  first.explorer.go(littleSwallow());
  first.explorer.settings.preferences = {.axes = false, .samples = 3};
  first.explorer.bookmarks.add("a 'swallow'", littleSwallow());
  first.settle();

  Headless second({.settingsFolder = first.folder / "settings"});
  CHECK(second.explorer.scene() == littleSwallow());
  CHECK(second.explorer.settings.preferences == Preferences{.axes = false, .samples = 3});
  CHECK(second.explorer.bookmarks.all().at(0).name == "a 'swallow'");
  CHECK(second.explorer.bookmarks.all().at(0).scene == littleSwallow());
}

TEST_CASE("a change just before the end is not lost") {
  const TempFolder settings;
  {
    Headless app({.settingsFolder = settings.path()});
    app.explorer.go(littleSwallow());
    app.explorer.dispatch();
  }
  CHECK(Headless({.settingsFolder = settings.path()}).explorer.scene() == littleSwallow());
}

TEST_CASE("refusals name the window's controls, and no option") {
  const Scene deep{.view = {{3, 3 + 1e-12}, {3, 3 + 1e-12}}, .size = {45, 30}};
  Headless app({.scene = deep});
  Scene single = deep;
  single.precision = Precision::F32;
  CHECK_FALSE(app.explorer.attempt([&] { app.explorer.go(single); }));
  CHECK_THAT(app.notices(), mentions("f64 in the Devices tab") && mentions("smaller Size"));
  CHECK_FALSE(app.explorer.attempt([&] { app.explorer.go({.warmup = 0}); }));
  CHECK_THAT(app.notices(), mentions("x0 = 0.5") && mentions("raise Warmup"));
  CHECK_FALSE(app.explorer.attempt([&] {
    startExport(app.explorer, {.size = {18001, 18000}}, app.folder / "x.png");
  }));
  CHECK_THAT(app.notices(), mentions("write a .tif"));
  CHECK_THAT(app.notices(), !mentions("--") && !mentions("-o:"));
}

TEST_CASE("a name's ending is checked in either case") {
  const std::string_view extensions[] = {".png", ".tif"};
  CHECK_NOTHROW(checkEnding("out.TIF", extensions));
  CHECK_THROWS_WITH(checkEnding("out.toml", extensions), mentions("must end in .png or .tif"));
}

TEST_CASE("two explorers keep each other's bookmarks, in the order that they are given") {
  const TempFolder settings;
  Notices notices;
  Bookmarks first(settings.path(), notices);
  Bookmarks second(settings.path(), notices);
  first.add("same", {.pattern = "A"});
  second.add("same", {.pattern = "B"});
  second.add("last", {.pattern = "AB"});
  second.swapWithNext(0);
  second.rename(2, "third");
  CHECK_THROWS_WITH(second.rename(2, "../third"), mentions("no /"));
  CHECK(settings.names() == std::vector<std::string>{"0001 same.toml", "0002 same.toml", "0003 third.toml"});
  CHECK(Bookmarks(settings.path(), notices).all().at(0).scene.pattern == "B");
  second.remove(0);
  CHECK(Bookmarks(settings.path(), notices).all().at(0).scene.pattern == "A");
}

TEST_CASE("a change to a bookmark never lands on one that another explorer has put in its place") {
  const TempFolder settings;
  Notices notices;
  Bookmarks first(settings.path(), notices);
  first.add("same", {.pattern = "A"});
  first.add("same", {.pattern = "B"});
  Bookmarks second(settings.path(), notices);
  if (GENERATE(true, false)) {
    second.remove(1);
    second.add("same", {.pattern = "AB"});
  } else {
    second.swapWithNext(0);
  }
  const std::vector<std::string> names = settings.names();
  const std::string newest = settings.read(names.at(1));
  const std::function<void()> changes[] = {[&] { first.remove(1); }, [&] { first.rename(1, "other"); },
                                           [&] { first.setKeyframe(1, false); },
                                           [&] { first.swapWithNext(0); }};
  CHECK_THROWS_WITH(changes[GENERATE(0, 1, 2, 3)](), mentions("elsewhere"));
  CHECK(settings.names() == names);
  CHECK(settings.read(names.at(1)) == newest);
  CHECK(first.all().at(1).scene == second.all().at(1).scene);
  first.remove(1);
  CHECK(settings.names().size() == 1);
}

TEST_CASE("explorers that add bookmarks of one name at the same moment lose none") {
  const TempFolder settings;
  const auto addSome = [&] {
    Notices notices;
    Bookmarks bookmarks(settings.path(), notices);
    for (int count = 0; count < 8; ++count) bookmarks.add("same", {});
  };
  std::thread other(addSome);
  addSome();
  other.join();
  CHECK(settings.names().size() == 16);
}

TEST_CASE("two explorers keep each other's preferences") {
  const TempFolder settings;
  Headless first({.settingsFolder = settings.path()});
  Headless second({.settingsFolder = settings.path()});
  first.explorer.settings.preferences.axes = false;
  first.settle();
  second.explorer.settings.preferences.film.loop = true;
  second.settle();
  first.explorer.go(littleSwallow());
  first.settle();
  CHECK(Headless({.settingsFolder = settings.path()}).explorer.settings.preferences ==
        Preferences{.axes = false, .film = {.loop = true}});
}

TEST_CASE("damaged settings are set aside, and the rest are kept") {
  const TempFolder settings;
  settings.write("last-view.toml", "pattern = \"AB");
  settings.write("last-view.toml.damaged", "earlier");
  settings.write("preferences.toml", "axes = 3");
  settings.write("bookmarks/0001 torn.toml", "[[[");
  settings.write("bookmarks/0002 whole.toml", "pattern = \"ABB\"");
  const Headless app({.settingsFolder = settings.path()});
  CHECK(app.explorer.scene() == following({}));
  CHECK(app.explorer.bookmarks.all().size() == 1);
  CHECK_THAT(app.notices(), mentions("last-view.toml.damaged-2") && mentions("torn.toml.damaged"));
  CHECK(settings.read("last-view.toml.damaged") == "earlier");
  CHECK(settings.read("last-view.toml.damaged-2") == "pattern = \"AB");
  CHECK(settings.read("preferences.toml.damaged") == "axes = 3");
}

TEST_CASE("a bookmark that is set aside is told of with its line and the cause") {
  const TempFolder settings;
  settings.write("0001 slip.toml", "version = 2\ngloss = 8\n");
  Notices notices;
  CHECK(Bookmarks(settings.path(), notices).all().empty());
  CHECK_THAT(notices.all().at(0).text, mentions("slip.toml:2: gloss") && mentions("0 to 1"));
}

TEST_CASE("settings that cannot be written are reported, and the explorer goes on") {
  const TempFolder folder;
  Headless app({.settingsFolder = folder.write("a file", "") / "settings"});
  app.until([&] { return !app.notices().empty(); });
  CHECK_THAT(app.notices(), mentions("will not be remembered"));
}

TEST_CASE("a folder is listed with its folders first, and only files that can be opened") {
  const TempFolder folder;
  for (const char* name : {"b.PNG", "A.toml", "notes.txt", ".hidden.png", "z/inner.png"})
    folder.write(name, "");
  const std::string_view extensions[] = {".png", ".toml"};
  CHECK(listFolder(folder.path(), extensions) ==
        std::vector<FolderEntry>{{"z", true}, {"A.toml"}, {"b.PNG"}});
  CHECK_THROWS_WITH(listFolder(folder / "absent", extensions), mentions("absent"));
  CHECK(typedPath(folder / "z", "../c.png") == folder / "c.png");
  CHECK(typedPath(folder / "z", (folder / "d.png").string()) == folder / "d.png");
}

}  // namespace lyapunov::test
