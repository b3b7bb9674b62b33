#include "app/explorer/model/volumes.hpp"

#include <cmath>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/export_plan.hpp"
#include "app/explorer/model/files.hpp"
#include "app/explorer/model/flying.hpp"
#include "app/explorer/model/locks.hpp"
#include "app/explorer/model/numbers.hpp"
#include "app/explorer/model/storyboard.hpp"
#include "backends/backends.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/io/open.hpp"
#include "engine/survey/survey.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

constexpr Size flightWindow{36, 24};

/// ABC in 2:4, with so few steps that a picture takes no time.
Scene quickVolume() {
  return edited(following({}), {{"pattern", std::string("ABC")},
                                {"c", Range{2, 4}},
                                {"steps", std::int64_t{40}},
                                {"size", flightWindow}});
}

struct Pilot : Headless {
  explicit Pilot(Setup setup = {.scene = quickVolume(), .backend = "cpu"}) : Headless(std::move(setup)) {
    explorer.refit(flightWindow);
    surveyedNow();
  }

  void surveyedNow() {
    until([&] { return !needsSurvey(explorer.scene()); });
  }
  Camera camera() const { return Camera::of(explorer.scene()); }
};

bool isNear(Vector3 first, Vector3 second) { return (first - second).length() < 1e-9; }

TEST_CASE("a lifted volume holds the flat picture") {
  SECTION("where the new letter equals the old") {
    Scene flat{.pattern = "AABAB", .view = {{3, 3.5}, {3.25, 4}}};
    const Scene volume = lifted(flat);
    CHECK(volume.pattern == "AABAC");
    CHECK(volume.view == flat.view);
    CHECK(depthRange(volume) == Range{3.25, 4});
    CHECK(lifted({}).pattern == "ABAC");
  }
  SECTION("at the value of a fixed rate, which zooms as the view has") {
    Scene flat{.pattern = "ABC", .view = {{3, 3.5}, {3, 3.5}}};
    flat.rates[2] = 3.25;
    CHECK(depthRange(lifted(flat)) == Range{3, 3.5});
    flat.rates[2] = 3.875;
    CHECK(depthRange(lifted(flat)) == Range{3.5, 4});
    CHECK(lowered(lifted(flat), 3.875).rates == flat.rates);
  }
  SECTION("on its face, if it was turned") {
    Scene flat{.pattern = "AB", .view = {{3, 3.5}, {3, 3.8}, 30}};
    const Rates corner = frameOf(flat).ratesAt({0, 0});
    const Rates face = VolumeBox(lifted(flat)).ratesAt({-0.5, 0.5});
    CHECK(std::hypot(face.a - corner.a, face.b - corner.b) < 1e-9);
  }
  SECTION("of a system") {
    const Scene volume = lifted(withMap({}, "henon"));
    CHECK(isVolume(volume));
    CHECK_NOTHROW(validate(volume));
  }
}

TEST_CASE("a picture with one axis is not lifted, and says why") {
  Headless run({.scene = Scene{.pattern = "A"}});
  switchDimensions(run.explorer);
  CHECK_FALSE(isVolume(run.explorer.scene()));
  CHECK(run.notices().find("one axis only") != std::string::npos);
}

TEST_CASE("the key that lifts a picture brings it back, and then the volume as it was left") {
  Pilot run({.scene = following({.size = flightWindow}), .backend = "cpu"});
  Explorer& explorer = run.explorer;
  const Scene flat = explorer.scene();
  switchDimensions(explorer);
  REQUIRE(isVolume(explorer.scene()));
  changeSetting(explorer, "steps", std::int64_t{40});
  run.surveyedNow();
  fly(explorer, {.shift = {5, 2}});
  const Scene volume = explorer.scene();

  switchDimensions(explorer);
  run.settle();
  CHECK(explorer.scene() == flat);
  CHECK((screenOf(explorer) == pictureOf(explorer.shown())));
  switchDimensions(explorer);
  CHECK(explorer.scene() == volume);
  explorer.undo();
  CHECK(explorer.scene() == flat);
}

TEST_CASE("after a restart that key still brings back the flat picture") {
  const TempFolder settings;
  const Scene flat{.pattern = "ABBBAAB", .view = {{3.1, 3.7}, {3.3, 3.9}}, .size = smallWindow};
  {
    Headless first({.scene = flat, .backend = "cpu", .settingsFolder = settings.path()});
    switchDimensions(first.explorer);
    changeSetting(first.explorer, "steps", std::int64_t{40});
    first.explorer.dispatch();
  }
  Headless second({.backend = "cpu", .settingsFolder = settings.path()});
  REQUIRE(second.explorer.scene().pattern == "ABBBAAC");
  switchDimensions(second.explorer);
  CHECK(second.explorer.scene() == flat);
}

TEST_CASE("a volume at rest has the numbers and the pixels of a render") {
  Pilot run;
  Explorer& explorer = run.explorer;
  CHECK(explorer.scene() == surveyed(quickVolume(), chooseCrew("cpu", Precision::F64)));
  const std::function<void()> changes[] = {[&] {
                                             fly(explorer, {.shift = {7, -3}, .doublings = 0.5});
                                           },
                                           [&] { choosePalette(explorer, namedPalettes()[2].palette); },
                                           [&] { switchLook(explorer); },
                                           [&] { nudgeLevel(explorer, 2); },
                                           [&] { switchCut(explorer); },
                                           [&] {
                                             explorer.resize({24, 30});
                                           },
                                           [&] { explorer.go(withPattern(explorer.scene(), "BCABA")); }};
  Image before;
  for (const auto& change : changes) {
    change();
    run.settle();
    CHECK((screenOf(explorer) != before));
    before = screenOf(explorer);
    CHECK((before == pictureOf(explorer.shown())));
    CHECK(explorer.status().finished);
    CHECK_FALSE(needsSurvey(explorer.scene()));
  }
  CHECK(run.notices().empty());
}

TEST_CASE("the camera moves as the hand does, and a flight is one step of undo") {
  Pilot run;
  Explorer& explorer = run.explorer;
  const Scene first = explorer.scene();
  changeSetting(explorer, "eye", VolumePoint{3, 3, 7});
  REQUIRE(isNear(run.camera().eye, {0, 0, 2}));

  // The near side follows the hand to the right, so the eye goes left.
  fly(explorer, {.shift = {flightWindow.height / 2.0, 0}});
  CHECK(isNear(run.camera().eye, {-2, 0, 0}));
  fly(explorer, {.doublings = 1});
  CHECK(isNear(run.camera().eye, {-1, 0, 0}));
  fly(explorer, {.travel = {0, 0.25, 0}});
  CHECK(isNear(run.camera().target, {0, 0.25, 0}));
  fly(explorer, {.degrees = 90});
  CHECK(isNear(run.camera().eye, {-1, 0.25, 0}));
  CHECK(isNear(run.camera().forward(), {0, 0, -1}));
  lookAround(explorer, {0, 3});
  CHECK(run.camera().forward().y > 0);

  explorer.undo();
  CHECK(isNear(run.camera().eye, {0, 0, 2}));
  resetCamera(explorer);
  run.surveyedNow();
  CHECK(explorer.scene() == first);
}

TEST_CASE("flying on goes through the box, says that nothing is in sight, and stops at a limit") {
  Pilot run;
  Explorer& explorer = run.explorer;
  changeSetting(explorer, "eye", VolumePoint{3, 3, 7});
  for (int step = 0; step < 30; ++step) fly(explorer, {.travel = {0, 0, 0.25}});
  CHECK(run.camera().eye.z < -0.5);
  run.settle();
  CHECK(explorer.status().nothingInSight);
  for (int step = 0; step < 20; ++step) fly(explorer, {.doublings = -1});
  CHECK(run.notices().find("as far out") != std::string::npos);
  resetCamera(explorer);
  run.settle();
  CHECK_FALSE(explorer.status().nothingInSight);
}

TEST_CASE("a click on a cut's face opens the flat picture there, with the point pinned") {
  Pilot run;
  Explorer& explorer = run.explorer;
  changeSetting(explorer, "eye", VolumePoint{3, 3, 9.5});
  changeSetting(explorer, "cut", 3.5);
  const Scene volume = explorer.scene();
  openSurface(explorer, {0, 0});
  run.settle();
  CHECK(explorer.scene() == volume);
  CHECK(run.notices().find("no surface") != std::string::npos);

  // The pixel's centre is 3.5 to the right and 2.5 up, and the face is 6 away in rates.
  openSurface(explorer, {21, 9});
  run.settle();
  REQUIRE_FALSE(isVolume(explorer.scene()));
  CHECK(explorer.scene().rates[2] == 3.5);
  CHECK(explorer.scene().iterations >= leastAutoIterations);
  const double perPixel = 6 * 2 * (2 - std::sqrt(3.0)) / flightWindow.height;
  const Rates pin = explorer.inspector.pin.value();
  CHECK(std::hypot(pin.a - (3 + 2.5 * perPixel), pin.b - (3 + 3.5 * perPixel)) < 1e-5);
  switchDimensions(explorer);
  CHECK(explorer.scene() == volume);
}

TEST_CASE("the camera and the cut keep their places when the box changes") {
  Pilot run;
  changeSetting(run.explorer, "eye", VolumePoint{3, 4, 7});
  changeSetting(run.explorer, "cut", 3.5);
  run.edit([](Scene& scene) { setAmount(scene, NumberName::rate('C'), Range{3, 3.25}); });
  CHECK(isNear(run.camera().eye, {0.5, 0, 2}));
  CHECK(run.explorer.scene().volume.cut == 3.1875);

  run.explorer.go(withDepth(run.explorer.scene(), NumberName::rate('A')));
  CHECK(upOf(run.explorer.scene()) == NumberName::rate('C'));
  CHECK(depthOf(run.explorer.scene()) == NumberName::rate('A'));
  run.explorer.go(withPattern(run.explorer.scene(), "BC"));
  CHECK(run.explorer.scene().volume == VolumeView());
}

TEST_CASE("a volume is exported, opened again, and is the last view") {
  const TempFolder folder;
  Scene flown;
  {
    Pilot run({.scene = quickVolume(), .backend = "cpu", .settingsFolder = folder / "settings"});
    fly(run.explorer, {.shift = {4, 4}});
    flown = run.explorer.scene();
    startExport(run.explorer, flown, folder / "volume.png", {});
    run.settle();
  }
  CHECK(Pilot({.settingsFolder = folder / "settings"}).explorer.scene() == flown);
  Pilot run({.scene = Scene{.size = flightWindow}});
  openFile(run.explorer, folder / "volume.png", {});
  CHECK(run.explorer.scene() == flown);
}

TEST_CASE("an export of another shape changes a volume's field of view, and not its box") {
  ExportPlan plan;
  Scene scene = quickVolume();
  scene.size = {200, 100};
  scene.volume.fov = 90;
  plan.follow(scene, 1);
  plan.turn();
  const auto halfWidth = [&] { return Camera::of(plan.sceneFor("a.png")).pixelAngle({1, 1}) / 2; };
  CHECK(std::abs(halfWidth() - 0.5) < 1e-12);
  plan.fit = Fit::Extend;
  CHECK(std::abs(halfWidth() - 2) < 1e-12);
  CHECK(sameBox(plan.sceneFor("a.png"), scene));
}

TEST_CASE("bookmarks of a volume make a flight, which leaves a flat one out", "[linux]") {
  Pilot run;
  Explorer& explorer = run.explorer;
  explorer.bookmarks.add("flat", {.pattern = "ABC", .rates = {{{}, {}, 3.0}}});
  explorer.bookmarks.add("unsurveyed", quickVolume());
  fly(explorer, {.shift = {6, 0}, .doublings = 1});
  explorer.bookmarks.add("near", explorer.scene());
  const Cast cast(explorer.bookmarks, explorer.scene(), false);
  CHECK(cast.places == std::vector<std::size_t>{1, 2});

  const Animation animation = animationOf({.seconds = 0.3, .fps = 10}, explorer.bookmarks, cast);
  FilmPreview preview;
  preview.sceneAt(animation, 0, explorer.processor());
  run.until([&] { return preview.ready(); });
  const double far = Camera::of(preview.sceneAt(animation, 0, explorer.processor())).distance();
  const double middle = Camera::of(preview.sceneAt(animation, 1, explorer.processor())).distance();
  CHECK(std::abs(far / run.camera().distance() - 2) < 1e-9);
  CHECK(std::abs(far / middle - std::sqrt(2.0)) < 1e-9);

  startFilm(explorer, {.seconds = 0.3, .fps = 10}, explorer.scene(), run.folder / "flight.gif");
  run.settle();
  CHECK(std::filesystem::exists(run.folder / "flight.gif"));
}

}  // namespace
}  // namespace lyapunov::test
