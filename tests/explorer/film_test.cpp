#include "app/explorer/model/storyboard.hpp"
#include "tests/explorer/headless.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

TEST_CASE("bookmarks of any size become keyframes, and turn the shorter way") {
  Headless app;
  Bookmarks& bookmarks = app.explorer.bookmarks;
  bookmarks.add("wide", {.view = {.rotation = 170}, .size = {100, 100}});
  CHECK_THROWS_WITH(animationOf({}, bookmarks, {}), mentions("two bookmarks"));
  bookmarks.add("stranger", {.pattern = "ABB"});
  bookmarks.add("close", {.view = {{3, 3.5}, {3, 3.5}, -170}, .samples = 3});
  CHECK_THROWS_WITH(animationOf({}, bookmarks, {}), mentions("stranger") && mentions("patterns differ"));

  bookmarks.setKeyframe(1, false);
  const Animation animation = animationOf({.seconds = 0.3, .fps = 10}, bookmarks, {.size = {64, 32}});
  REQUIRE(animation.frames() == 3);
  CHECK(animation.sceneAt(0) == Scene{.view = {.b = {1, 5}, .rotation = 170}, .size = {64, 32}});
  CHECK_THAT(animation.sceneAt(1).view.rotation, WithinAbs(180, 1e-9));
  CHECK_THAT(animation.sceneAt(1).view.a.span(), WithinAbs(1, 1e-9));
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
}

TEST_CASE("the film through the bookmarks is exported as a video") {
  Headless app;
  app.explorer.bookmarks.add("far", {});
  app.explorer.bookmarks.add("near", {.view = {{3, 3.5}, {3, 3.5}}});
  const Storyboard storyboard{.seconds = 0.5, .fps = 12};
  CHECK_THROWS_WITH(startFilm(app.explorer, storyboard, {}, app.folder / "film.png"), mentions(".mp4"));
  startFilm(app.explorer, storyboard, {.size = {65, 37}}, app.folder / "film.mp4");
  app.until([&] { return !app.explorer.exporting.running(); });
  REQUIRE_THAT(app.notices(), mentions("Exported film.mp4"));
  CHECK_THAT(app.notices(), mentions("64 × 36") && mentions("even sides"));
  const Finished probe = run({"ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                              "stream=width,height,nb_read_frames", "film.mp4"},
                             app.folder.path());
  CHECK_THAT(probe.out, mentions("64,36,6"));
}

}  // namespace lyapunov::test
