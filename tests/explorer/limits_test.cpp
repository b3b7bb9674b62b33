#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/files.hpp"
#include "app/explorer/model/live_text.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/storyboard.hpp"
#include "engine/io/open.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

const Scene quickScene{.warmup = 2, .iterations = 20, .size = {6, 4}};

}  // namespace

TEST_CASE("the longest pattern and formula are remembered, and a letter more is refused") {
  Headless app({.scene = quickScene});
  LiveText pattern = patternText();
  pattern.type(app.explorer, "A1023B");
  pattern.type(app.explorer, "A1024B");
  CHECK_THAT(pattern.problem(), mentions("1024 letters"));
  LiveText formula = formulaText();
  const std::string longest = "r*x" + std::string(1995, ' ') + "/3";
  formula.type(app.explorer, longest);
  formula.type(app.explorer, longest + "1");
  CHECK_FALSE(formula.problem().empty());
  app.settle();

  const Headless next({.settingsFolder = app.folder / "settings"});
  CHECK(next.explorer.scene().pattern == std::string(1023, 'A') + "B");
  CHECK(next.explorer.scene().formula == longest);
}

TEST_CASE("the iterations stop at 2 and at a billion") {
  CHECK(withIterations({}, 1).iterations == 2);
  CHECK(withIterations({}, 1'000'000'001).iterations == 1'000'000'000);
  CHECK_NOTHROW(validate(withIterations({}, 1)));
}

TEST_CASE("zooming out stops at a span of a million, and says so") {
  Headless app({.scene = quickScene});
  for (int step = 0; step < 25; ++step) zoom(app.explorer, {48, 32}, 0.5);
  CHECK(app.explorer.scene().view.a.span() == 1 << 19);
  CHECK_THAT(app.notices(), mentions("as far out"));
}

TEST_CASE("undo goes back a thousand steps and no further") {
  History history({.iterations = 0});
  for (int step = 1; step <= 1001; ++step) history.record({.iterations = step});
  while (history.canUndo()) history.undo();
  CHECK(history.current().iterations == 1);
  while (history.canRedo()) history.redo();
  CHECK(history.current().iterations == 1001);
}

TEST_CASE("the smoothing is lowered just past 40 million exponents") {
  CHECK(atSize({}, {2500, 1000}, 4).samples == 4);
  CHECK(atSize({}, {2501, 1000}, 4).samples == 3);
  CHECK(atSize({}, {15360, 8640}, 4).samples == 1);
}

TEST_CASE("a window of one pixel, one row or one column has render's picture") {
  Headless app({.scene = quickScene});
  app.explorer.resize(GENERATE(Size{1, 1}, Size{3000, 1}, Size{1, 3000}));
  turn(app.explorer, 30);
  app.settle();
  CHECK(app.notices().empty());
  CHECK((screenOf(app.explorer) == pictureOf(app.explorer.shown())));
}

TEST_CASE("an export is written at the longest side, and refused at once past it") {
  Headless app({.backend = "cpu"});
  Scene scene = quickScene;
  scene.size = {1'000'001, 1};
  CHECK_THROWS_WITH(startExport(app.explorer, scene, app.folder / "wide.tif"), mentions("1000000 pixels"));
  scene.size = {1'000'000, 1};
  startExport(app.explorer, scene, app.folder / "wide.tif");
  app.until([&] { return !app.explorer.exporting.running(); });
  CHECK(openScene(app.folder / "wide.tif").scene == scene);
}

TEST_CASE("bookmarks keep their order past 9999, and their names up to 200 bytes") {
  const TempFolder folder;
  folder.write("9999 old.toml", "pattern = 'ABB'");
  Notices notices;
  Bookmarks bookmarks(folder.path(), notices);
  const std::string longest(200, 'n');
  CHECK_THROWS_WITH(bookmarks.add(longest + "n", {}), mentions("1 to 200"));
  bookmarks.add(longest, {});
  const Bookmarks again(folder.path(), notices);
  REQUIRE(again.all().size() == 2);
  CHECK(again.all()[0].name == "old");
  CHECK(again.all()[1].name == longest);
}

TEST_CASE("a film lasts up to an hour, and one with fewer frames than keyframes says what to raise") {
  const TempFolder settings;
  settings.write("preferences.toml", "[film]\nseconds = 3601\nfps = 61");
  Headless app({.settingsFolder = settings.path()});
  Bookmarks& bookmarks = app.explorer.bookmarks;
  bookmarks.add("from", {});
  bookmarks.add("to", {.x0 = 0.3});
  CHECK(animationOf(app.explorer.settings.preferences.film, bookmarks, {bookmarks, {}, false}).frames() ==
        3600 * 60);
  CHECK(animationOf({.seconds = 0.2, .fps = 10}, bookmarks, {bookmarks, {}, false}).frames() == 2);
  CHECK_THROWS_WITH(animationOf({.seconds = 0.1, .fps = 10}, bookmarks, {bookmarks, {}, false}),
                    mentions("Raise its Length"));
}

}  // namespace lyapunov::test
