#include "app/explorer/model/storyboard.hpp"
#include "engine/scene/following.hpp"
#include "tests/explorer/headless.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

TEST_CASE("bookmarks of any size become keyframes, and turn the shorter way") {
  Headless app;
  Bookmarks& bookmarks = app.explorer.bookmarks;
  bookmarks.add("wide", {.view = {.rotation = 170}, .size = {100, 100}});
  CHECK_THROWS_WITH(animationOf({}, bookmarks, {bookmarks, {}, false}), mentions("two bookmarks"));
  bookmarks.add("stranger", {.pattern = "ABB"});
  bookmarks.add("close", {.view = {{3, 3.5}, {3, 3.5}, -170}, .samples = 3});
  bookmarks.setKeyframe(1, false);
  const Animation animation =
      animationOf({.seconds = 0.3, .fps = 10}, bookmarks, {bookmarks, {.size = {64, 32}}, false});
  REQUIRE(animation.frames() == 3);
  CHECK(animation.sceneAt(0) == Scene{.view = {.b = {1, 5}, .rotation = 170}, .size = {64, 32}});
  CHECK_THAT(animation.sceneAt(1).view.rotation, WithinAbs(180, 1e-9));
  CHECK_THAT(animation.sceneAt(1).view.a.span(), WithinAbs(1, 1e-9));
}

TEST_CASE("a bookmark that cannot join the film is left out, with the reason") {
  Headless app;
  Bookmarks& bookmarks = app.explorer.bookmarks;
  bookmarks.add("mirrored", {.view = {.a = {4, 2}}});
  bookmarks.add("wide", {});
  bookmarks.add("sine", {.formula = "r*sin(x)"});
  bookmarks.add("deep", {.view = {{3, 3 + 1e-9}, {3, 3 + 1e-9}}});
  bookmarks.add("morphed", {.pattern = "ABB"});
  const Cast cast(bookmarks, {.precision = Precision::F32}, true);
  CHECK(cast.places == std::vector<std::size_t>{1, 4});
  REQUIRE(cast.leftOut.size() == 3);
  CHECK_THAT(cast.leftOut[0], mentions("“deep” is left out") && mentions("f32"));
  CHECK_THAT(cast.leftOut[1], mentions("“mirrored” is left out") && mentions("one is mirrored"));
  CHECK_THAT(cast.leftOut[2], mentions("“sine” is left out") && mentions("formulas differ"));
  CHECK(animationOf({}, bookmarks, cast).frames() == 240);
}

TEST_CASE("the film's Length counts only while a leg is on auto") {
  Headless app;
  Bookmarks& bookmarks = app.explorer.bookmarks;
  bookmarks.add("far", {});
  bookmarks.add("near", {.view = {{3, 3.5}, {3, 3.5}}});
  bookmarks.setStay(0, {.duration = 3});
  for (const bool loop : {false, true})
    CHECK(sharesLength(animationOf({.loop = loop}, bookmarks, {bookmarks, {}, loop})) == loop);
}

TEST_CASE("the preview comes to show the surveyed film") {
  Headless app;
  Scene deep = following({});
  deep.view = {{3.56, 3.58}, {3.56, 3.58}};
  const Animation planned({following({}), deep}, {.frames = 3});
  Animation exported = planned;
  exported.survey({0, 2}, app.explorer.processor());
  FilmPreview preview;
  CHECK(preview.sceneAt(planned, 0, app.explorer.processor()) == planned.sceneAt(0));
  REQUIRE(eventually([&] { return preview.ready(); }));
  CHECK(preview.sceneAt(planned, 1, app.explorer.processor()) == exported.sceneAt(1));
  CHECK(exported.sceneAt(1) != planned.sceneAt(1));
}

TEST_CASE("the keyframes and the film's settings survive a restart") {
  const TempFolder settings;
  settings.write("preferences.toml", "axes = false");
  const Storyboard film{.seconds = 2.5, .fps = 24, .easing = Easing::Out, .loop = true};
  {
    Headless app({.settingsFolder = settings.path()});
    CHECK(app.explorer.settings.preferences == Preferences{.axes = false});
    Bookmarks& bookmarks = app.explorer.bookmarks;
    bookmarks.add("out", {.pattern = "ABB"});
    bookmarks.add("in", {});
    bookmarks.setStay(0, {.hold = 1.5, .duration = 3});
    bookmarks.setStay(1, {.duration = 2});
    CHECK_THROWS_WITH(bookmarks.setStay(1, {.hold = -1}), mentions("0 to 3600"));
    bookmarks.setKeyframe(0, false);
    bookmarks.setKeyframe(1, false);
    bookmarks.setKeyframe(1, true);
    bookmarks.swapWithNext(0);
    app.explorer.settings.preferences.film = film;
    app.explorer.dispatch();
  }
  const Headless app({.settingsFolder = settings.path()});
  CHECK(app.explorer.settings.preferences.film == film);
  CHECK(app.explorer.bookmarks.all().at(0).keyframe);
  CHECK_FALSE(app.explorer.bookmarks.all().at(1).keyframe);
  CHECK(app.explorer.bookmarks.all().at(1).scene.pattern == "ABB");
  const Bookmarks& bookmarks = app.explorer.bookmarks;
  CHECK(bookmarks.all().at(0).stay == Stay{.duration = 2});
  CHECK(bookmarks.all().at(1).stay == Stay{.hold = 1.5, .duration = 3});
}

TEST_CASE("a time that is set takes the place of an unclear one, and other comments stay") {
  const TempFolder folder;
  const std::string rest = "# My view\n# Duration: 2 min\na = [3, 4]\n";
  folder.write("0001 a.toml", "# hold: 1,5 s\n" + rest + "# Holds: 3\n");
  Notices notices;
  Bookmarks(folder.path(), notices).setStay(0, {.hold = 2});
  CHECK(folder.read("0001 a.toml") == "# Hold: 2 s\n" + rest);
}

TEST_CASE("the film through the bookmarks is exported as a video, as their files are now", "[linux]") {
  Headless app;
  app.explorer.bookmarks.add("far", {});
  app.explorer.bookmarks.add("near", {.view = {{3, 3.5}, {3, 3.5}}});
  const Storyboard storyboard{.seconds = 0.5, .fps = 12};
  CHECK_THROWS_WITH(startFilm(app.explorer, storyboard, {}, app.folder / "film.png"), mentions(".mp4"));
  const std::string file = "settings/bookmarks/0002 near.toml";
  app.folder.write(file, "# Hold: 0.25 s\n" + app.folder.read(file));
  startFilm(app.explorer, storyboard, {.size = {65, 37}}, app.folder / "film.mp4");
  app.until([&] { return !app.explorer.exporting.running(); });
  REQUIRE_THAT(app.notices(), mentions("Exported film.mp4"));
  CHECK_THAT(app.notices(), mentions("64 × 36") && mentions("even sides"));
  const Finished probe = run({"ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                              "stream=width,height,nb_read_frames", "film.mp4"},
                             app.folder.path());
  CHECK_THAT(probe.out, mentions("64,36,9"));
}

}  // namespace lyapunov::test
