#include <cmath>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/files.hpp"
#include "app/explorer/model/locks.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/pass.hpp"
#include "app/explorer/model/tiling.hpp"
#include "backends/backends.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/io/open.hpp"
#include "engine/scene/settings.hpp"
#include "engine/survey/survey.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

/// Its exponents are about a hundredth of a bit, and at 2,000 iterations most are wrong.
const Scene depths{
    .pattern = "AABBABBB", .view = {{2.61933, 2.61956}, {3.72317, 3.7234}}, .size = smallWindow};

/// What a survey gives that knows nothing of the scene's past.
Scene afresh(const Scene& scene, const Palette& palette = defaultPalette()) {
  Scene fresh{.pattern = scene.pattern, .view = scene.view, .size = scene.size, .palette = palette};
  followIterations(fresh, true);
  followRange(fresh, true);
  return surveyed(fresh, chooseCrew("cpu", Precision::F64));
}

/// It began at the whole view, and has come to rest at the deep one.
struct Dived : Headless {
  Dived() : Headless({.scene = following({.pattern = depths.pattern, .size = smallWindow})}) {
    explorer.settings.preferences.samples = 1;
    setView(explorer, depths.view);
    settle();
  }
};

}  // namespace

TEST_CASE("a fresh explorer follows the view") {
  const Headless app;
  CHECK(app.explorer.scene() == following({}));
}

TEST_CASE("an equalised palette's quantiles follow the view, as they do for render") {
  Headless app({.scene = following({.size = smallWindow})});
  const auto expectSurveyed = [&](const Scene& asked) {
    app.explorer.go(asked);
    app.settle();
    const Palette palette = surveyed(asked, chooseCrew("cpu", Precision::F64)).palette;
    CHECK(palette.order.quantiles.size() == 17);
    CHECK(app.explorer.scene().palette == palette);
  };
  expectSurveyed(edited(app.explorer.scene(), {{"equalise", 1.0}}));
  expectSurveyed(edited(app.explorer.scene(), {{"a", Range{3, 3.7}}}));
}

TEST_CASE("at rest the picture and the last view have the survey's numbers") {
  Dived app;
  for (int notch = 0; notch < 3; ++notch) {
    zoom(app.explorer, {40, 30}, 1.1);
    app.until([&] { return app.explorer.status().reached.has_value(); });
  }
  app.settle();
  const Scene expected = afresh(app.explorer.scene());
  REQUIRE(expected.iterations > 2000);
  REQUIRE(expected.survey.exposure.order < 0.1);
  CHECK(app.explorer.scene() == expected);
  CHECK((screenOf(app.explorer) == pictureOf(expected)));
  CHECK(openScene(app.folder / "settings/last-view.toml").scene == expected);
}

TEST_CASE("an export or a copy that cannot wait for the survey has its numbers all the same") {
  Headless app({.scene = following({.pattern = depths.pattern, .size = smallWindow})});
  setView(app.explorer, depths.view);
  startExport(app.explorer, app.explorer.scene(), app.folder / "deep.png");
  Scene copied;
  app.explorer.withSurveyedScene([&](const Scene& scene) { copied = scene; });
  app.explorer.undo();
  app.settle();
  CHECK(openScene(app.folder / "deep.png").scene == afresh(depths));
  CHECK(copied == afresh(depths));
}

TEST_CASE("undo steps through the user's changes and not the survey's") {
  Dived app;
  app.explorer.undo();
  app.settle();
  CHECK(app.explorer.scene() == following({.pattern = depths.pattern, .size = smallWindow}));
  CHECK_FALSE(app.explorer.history().canUndo());
  app.explorer.redo();
  CHECK(app.explorer.scene() == afresh(depths));
}

TEST_CASE("a pan keeps its numbers until it ends, and then the exposure eases one way") {
  Dived app;
  const Scene before = app.explorer.shown();
  pan(app.explorer, {900, 900});
  app.settle();
  CHECK(app.explorer.shown().palette == before.palette);
  CHECK(app.explorer.shown().iterations == before.iterations);

  const double goal = afresh(app.explorer.scene()).palette.order.range;
  const auto left = [&] { return std::abs(std::log2(app.explorer.shown().palette.order.range / goal)); };
  REQUIRE(left() > 0.5);
  app.explorer.release();
  std::vector<double> steps{left()};
  app.until([&] { return steps.emplace_back(left()) == 0; });
  CHECK(std::ranges::is_sorted(steps, std::greater()));
  CHECK(std::ranges::any_of(steps, [&](double step) { return step > 0 && step < steps.front(); }));
}

TEST_CASE("a locked number stays while the other follows, and catches up when it is unlocked") {
  Dived app;
  const Scene before = app.explorer.scene();
  const bool exposure = GENERATE(false, true);
  const auto lock = exposure ? lockExposure : lockIterations;
  const std::int64_t computed = app.explorer.status().samplesComputed;
  lock(app.explorer, true);
  app.settle();
  CHECK(app.explorer.status().samplesComputed == computed);
  setView(app.explorer, {});
  app.settle();
  CHECK((app.explorer.scene().palette == before.palette) == exposure);
  CHECK((app.explorer.scene().iterations == before.iterations) == !exposure);
  lock(app.explorer, false);
  app.settle();
  CHECK(app.explorer.scene() == afresh(app.explorer.scene()));
}

TEST_CASE("locking and unlocking leave a palette of the user's own as it was") {
  Palette own = defaultPalette();
  own.order.colours.back() = {1, 2, 3};
  Headless app({.scene = afresh({.view = {{3.565, 3.575}, {3.565, 3.575}}, .size = smallWindow}, own)});
  const Scene before = app.explorer.scene();
  REQUIRE(before.survey.exposure.order < 1);
  lockExposure(app.explorer, true);
  lockExposure(app.explorer, false);
  app.settle();
  CHECK(app.explorer.scene() == before);
}

TEST_CASE("a typed count is locked") {
  const Scene scene = afresh(depths);
  CHECK_FALSE(withWarmup(scene, 70).survey.iterations);
  const Scene doubled = withIterations(scene, 2 * scene.iterations);
  CHECK_FALSE(doubled.survey.iterations);
  CHECK(doubled.warmup == doubled.iterations / 3);
  CHECK(doubled.survey.range);
}

TEST_CASE("a new palette and a return home are well exposed, locked or not") {
  Dived app;
  const bool locked = GENERATE(false, true);
  lockExposure(app.explorer, locked);
  const Palette& ember = namedPalette("ember");
  choosePalette(app.explorer, ember);
  app.settle();
  CHECK(app.explorer.scene().palette == afresh(depths, ember).palette);
  goHome(app.explorer);
  app.settle();
  CHECK(app.explorer.scene().palette == ember);
  CHECK(app.explorer.scene().survey.range == !locked);
}

TEST_CASE("a scene with no mark keeps its numbers, but the defaults of an old last view follow") {
  const TempFolder settings;
  const std::string old =
      "version = 1\npattern = 'AABBABBB'\na = [2.61933, 2.61956]\nb = [3.72317, 3.7234]\nsize = [96, 64]\n";
  const auto opened = [&](const std::string& text) {
    settings.write("last-view.toml", text);
    Headless app({.settingsFolder = settings.path()});
    app.explorer.settings.preferences.samples = 1;
    app.settle();
    Scene scene = app.explorer.scene();
    app.explorer.undo();
    CHECK(app.explorer.scene() == sceneFromToml(text, "text"));
    return scene;
  };
  CHECK(opened(old) == afresh(depths));
  CHECK(opened(sceneToToml(depths)) == depths);
  const Scene counted = opened(old + "iterations = 5000\n");
  CHECK((counted.iterations == 5000 && counted.survey.range));
}

TEST_CASE("every picture on the way to a deep view has the full iterations") {
  Scene scene = depths;
  scene.iterations = 32000;
  scene.warmup = 10000;
  Headless app({.scene = scene});
  app.explorer.settings.preferences.samples = 1;
  zoom(app.explorer, {40, 30}, 1.4);
  const Scene shown = app.explorer.shown();
  app.until([&] {
    const bool finished = app.explorer.status().finished;
    const auto fields = app.explorer.status().reached ? app.explorer.canvas().fields()
                                                      : decltype(app.explorer.canvas().fields()){};
    if (fields.size() == 1) {
      Scene small = shown;
      small.size = fields.front()->size;
      CHECK((fields.front()->exponents ==
             renderField(makeJob(small), chooseCrew("cpu", Precision::F64)).field.exponents));
    }
    return finished;
  });
}

TEST_CASE("a thumbnail has the iterations and the exposure of its own view") {
  Headless app;
  Scene bookmark = following({.pattern = depths.pattern});
  bookmark.view = depths.view;
  std::shared_ptr<const Image> image;
  app.until([&] { return (image = app.explorer.thumbnails.want("deep", bookmark, {24, 16})) != nullptr; });
  Scene expected = afresh(bookmark);
  expected.size = {24, 16};
  expected.samples = 2;
  CHECK((*image == pictureOf(expected)));
}

TEST_CASE("a slow picture is cut into tiles that cover it, and are taken outwards from a point") {
  constexpr Size size{1000, 700};
  CHECK(tilesOf(size, 0.1).size() == 1);
  std::vector<Rect> tiles = tilesOf(size, 1000);
  CHECK((tiles.size() > 50 && tiles.size() < 200));
  std::vector<Rect> left{{0, 0, size.width, size.height}};
  std::int64_t pixels = 0;
  for (double reached = 0; !tiles.empty();) {
    const Rect tile = takeNearest(tiles, {800, 100});
    const double distance =
        std::hypot(tile.left + tile.width / 2.0 - 800, tile.top + tile.height / 2.0 - 100);
    CHECK(distance >= std::exchange(reached, distance));
    left = without(left, tile);
    pixels += tile.pixels();
  }
  CHECK((left.empty() && pixels == size.pixels()));
}

TEST_CASE("tiles join into render's picture, smoothed and lit") {
  const Scene scene{.view = {.rotation = 20}, .size = smallWindow, .samples = 2, .lighting = {.relief = 1}};
  const Pass pass{.scene = std::make_shared<Scene>(scene), .quality = Quality::Smooth, .samples = 2};
  Canvas canvas(scene.palette);
  canvas.setLook(scene.palette, scene.lighting);
  for (const Rect& tile : tilesOf(scene.size, 10)) {
    renderTile(pass, tile, chooseCrew("cpu", scene.precision), canvas, true, {});
  }
  CHECK(canvas.placements(frameOf(scene)).size() == 6);
  CHECK((screenOf(canvas, frameOf(scene)) == pictureOf(scene)));
}

TEST_CASE("the finest picture is on top, and one that a survey has recounted stays until a finer one comes") {
  Canvas canvas(defaultPalette());
  const auto draw = [&](const Scene& scene, std::uint64_t request, int divisor) {
    const Pass pass{std::make_shared<Scene>(scene), request, divisor == 1 ? Quality::Full : Quality::Coarse,
                    divisor};
    const Size size = pass.frame().size;
    const auto field = std::make_shared<Field>(
        Field{size, std::vector<float>(size.pixels(), -1.0F * static_cast<float>(request))});
    canvas.finish(pass, {canvas.painted({pass, pass.frame().bounds(), pass.window().bounds(), field})}, true,
                  {});
    return -canvas.exponentAt(frameOf(scene), {48, 32}).value();
  };
  Scene scene = following({.size = smallWindow});
  CHECK(draw(scene, 1, 1) == 1);
  scene.view = {{2.5, 3.5}, {2.5, 3.5}};
  setAutoIterations(scene, 4000);
  CHECK(draw(scene, 2, 8) == 1);
  scene.view = {{2.95, 3.05}, {2.95, 3.05}};
  CHECK(draw(scene, 3, 8) == 3);
  CHECK(draw(scene, 4, 1) == 4);
  setAutoIterations(scene, 128000);
  CHECK(draw(scene, 5, 8) == 5);
}

}  // namespace lyapunov::test
