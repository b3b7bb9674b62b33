#include <future>
#include <set>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/flying.hpp"
#include "app/explorer/model/histogram.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/volumes.hpp"
#include "backends/backends.hpp"
#include "engine/base/error.hpp"
#include "engine/colour/named_palettes.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

/// Stands in for a driver that takes until `open` to start. It is the CPU underneath.
class SlowDriver {
 public:
  explicit SlowDriver(std::string backend) : backend_(std::move(backend)) {}

  Crews::Choose chooser() {
    return [this, started = started_.get_future().share()](const std::string& backend, Precision precision) {
      if (backend == backend_) started.wait_for(std::chrono::minutes(2));
      return chooseCrew("cpu", precision);
    };
  }
  void open() { started_.set_value(); }

 private:
  std::string backend_;
  std::promise<void> started_;
};

bool samePixel(const Image& first, int column, int row, const Image& second, int otherColumn, int otherRow) {
  const auto at = [](const Image& image, int x, int y) {
    return image.bytes.begin() + 4L * (y * image.size.width + x);
  };
  return std::equal(at(first, column, row), at(first, column + 1, row), at(second, otherColumn, otherRow));
}

}  // namespace

TEST_CASE("the finished picture is render's, at any number of samples") {
  Headless app({.scene = Scene{.pattern = "AABAB", .view = {.rotation = 20}, .size = smallWindow}});
  const int samples = GENERATE(1, 3);
  app.explorer.settings.preferences.samples = samples;
  app.settle();
  const Scene expected{.pattern = "AABAB", .view = {.rotation = 20}, .size = smallWindow, .samples = samples};
  CHECK((screenOf(app.explorer) == pictureOf(expected)));
  CHECK(app.explorer.status().report.value().mis > 0);
}

TEST_CASE("the old picture is moved and scaled before anything new is computed") {
  Headless app;
  app.settle();
  const Frame frame = app.explorer.frame();
  const auto placed = app.explorer.canvas().placements({{{3, 4}, {2, 3}}, frame.size});
  // The top left quarter now fills the window, so the old picture is twice as wide.
  CHECK_THAT(placed.back().corners[0].x, WithinAbs(0, 1e-9));
  CHECK_THAT(placed.back().corners[1].x, WithinAbs(2 * smallWindow.width, 1e-9));
  CHECK(std::ranges::count(app.explorer.canvas().placements(frame), placed.back().image, &Placement::image) ==
        1);
}

TEST_CASE("the window is never blank, whatever is still to come") {
  Headless app;
  app.settle();
  Explorer& explorer = app.explorer;
  const std::function<void()> actions[] = {[&] {
                                             zoom(explorer, {10, 10}, 0.3);
                                           },
                                           [&] {
                                             pan(explorer, {500, 20});
                                           },
                                           [&] { turn(explorer, 45); },
                                           [&] {
                                             explorer.resize({120, 90});
                                           },
                                           [&] { explorer.go(withPattern(Scene{}, "ABB")); },
                                           [&] {
                                             zoom(explorer, {10, 10}, 1e9);
                                           }};
  for (const auto& action : actions) {
    action();
    app.until([&] {
      const bool reached = explorer.status().reached.has_value();
      REQUIRE(blankPixels(screenOf(explorer)) == 0);
      return reached;
    });
  }
}

TEST_CASE("a pan computes and uploads only what it uncovers, and is redone at rest") {
  Headless app;
  Explorer& explorer = app.explorer;
  app.settle();
  const Image before = screenOf(explorer);
  const std::int64_t computed = explorer.status().samplesComputed;
  std::set<std::shared_ptr<const Image>> images;
  for (const Placement& placement : explorer.canvas().placements(explorer.frame()))
    images.insert(placement.image);

  pan(explorer, {5, -3});
  app.until([&] { return explorer.status().reached == Quality::Draft; });
  std::int64_t newPixels = 0;
  for (const Placement& placement : explorer.canvas().placements(explorer.frame())) {
    const Size size = placement.image->size;
    const bool coarse = placement.corners[1].x - placement.corners[0].x > 1.5 * size.width;
    if (!images.contains(placement.image) && !coarse) newPixels += size.pixels();
  }
  app.settle();
  const std::int64_t uncovered = 96 * 64 - (96 - 5) * (64 - 3);
  CHECK(newPixels == uncovered);
  // On a slow machine the strips also get a coarse preview.
  CHECK(explorer.status().samplesComputed - computed < 2 * uncovered);
  const Image during = screenOf(explorer);
  int moved = 0;
  for (int row = 3; row < 64; ++row) {
    for (int column = 0; column < 91; ++column)
      moved += samePixel(before, column, row, during, column + 5, row - 3);
  }
  CHECK(moved == 91 * 61);

  explorer.release();
  app.settle();
  CHECK((screenOf(explorer) == pictureOf(explorer.shown())));
}

TEST_CASE("recolouring computes no orbit") {
  Headless app({.scene = Scene{.size = smallWindow}});
  app.settle();
  const std::int64_t computed = app.explorer.status().samplesComputed;
  app.edit([](Scene& scene) { scene.palette = namedPalette("grey"); });
  app.settle();
  CHECK(app.explorer.status().samplesComputed == computed);
  CHECK((screenOf(app.explorer) ==
         pictureOf({.size = smallWindow, .samples = 2, .palette = namedPalette("grey")})));
}

TEST_CASE("moving the light computes no orbit") {
  Headless app({.scene = Scene{.size = smallWindow}});
  app.settle();
  app.edit([](Scene& scene) { scene.lighting.relief = 1; });
  app.settle();
  const Image before = screenOf(app.explorer);
  const std::int64_t computed = app.explorer.status().samplesComputed;
  const Lighting moved{.relief = 2, .angle = 10, .height = 60, .gloss = 0.2, .metal = 1};
  app.edit([&](Scene& scene) { scene.lighting = moved; });
  app.settle();
  CHECK(app.explorer.status().samplesComputed == computed);
  CHECK((screenOf(app.explorer) != before));
  CHECK((screenOf(app.explorer) == pictureOf({.size = smallWindow, .samples = 2, .lighting = moved})));
}

TEST_CASE("a render that would take hours gives way to the next") {
  Headless app({.backend = "cpu"});
  app.settle();
  app.explorer.go(withIterations({.view = {{3.9, 4}, {3.9, 4}}}, maxIterations));
  app.until([watch = Stopwatch()] { return watch.seconds() > 0.02; });
  CHECK(blankPixels(screenOf(app.explorer)) == 0);
  app.explorer.go(Scene{});
  app.settle();
  CHECK((screenOf(app.explorer) == pictureOf(app.explorer.shown())));
}

TEST_CASE("a driver that blocks holds up neither previews nor a return to the CPU") {
  SlowDriver driver("vulkan");
  Headless app({.scene = Scene{.size = smallWindow}, .backend = "vulkan", .choose = driver.chooser()});
  Explorer& explorer = app.explorer;
  app.until([&] { return explorer.status().reached == Quality::Draft; });
  explorer.go(withIterations(withPattern(explorer.scene(), "ABB"), 10000));
  app.until([&] { return explorer.status().reached == Quality::Draft; });
  CHECK((screenOf(explorer) == pictureOf(withIterations({.pattern = "ABB", .size = smallWindow}, 10000))));

  explorer.useBackend("cpu");
  app.until([&] { return explorer.status().finished; });
  driver.open();
  app.settle();
  CHECK((screenOf(explorer) == pictureOf(explorer.shown())));
}

TEST_CASE("nor does a driver that blocks hold up a volume") {
  SlowDriver driver("vulkan");
  Scene volume = lifted({.size = smallWindow});
  volume.volume.steps = 20;
  Headless app({.scene = volume, .backend = "vulkan", .choose = driver.chooser()});
  Explorer& explorer = app.explorer;
  app.until([&] { return explorer.status().reached == Quality::Coarse; });
  fly(explorer, {.doublings = 0.25});
  app.until([&] { return explorer.status().reached == Quality::Coarse; });
  CHECK(blankPixels(screenOf(explorer)) == 0);

  explorer.useBackend("cpu");
  app.until([&] { return explorer.status().finished; });
  driver.open();
  app.settle();
  CHECK((screenOf(explorer) == pictureOf(explorer.shown())));
}

TEST_CASE("a device that fails explains itself, and the CPU takes over") {
  Headless app({.backend = "opencl:3", .choose = [](const std::string& backend, Precision precision) {
                  if (backend != "cpu") throw badSetting("precision", "the Abacus has no f64");
                  return chooseCrew(backend, precision);
                }});
  app.until([&] { return app.explorer.backend() == "cpu"; });
  CHECK_THAT(app.notices(), mentions("opencl:3") && mentions("The Abacus has no f64"));
  CHECK(app.explorer.devices.problems.contains("opencl:3"));
  app.settle();
  CHECK((screenOf(app.explorer) == pictureOf(app.explorer.shown())));
}

TEST_CASE("the exponent under the pointer, and the histogram, are those of the field") {
  // Both rates are within a hair of 2.5, where the exponent is log2 |2 - r| = -1.
  Headless app({.scene = Scene{.view = {{2.4999, 2.5001}, {2.4999, 2.5001}}}});
  app.settle();
  const Canvas& canvas = app.explorer.canvas();
  CHECK_THAT(canvas.exponentAt(app.explorer.frame(), {48, 32}).value(), WithinAbs(-1, 1e-4));
  CHECK_FALSE(canvas.exponentAt(app.explorer.frame(), {-1, 32}));
  const ExponentSample sample(canvas.fields());
  const std::vector<int> counts = sample.histogram(-2.5, 0.5, 3);
  CHECK((counts[0] == 0 && counts[1] > 1000 && counts[2] == 0));
}

}  // namespace lyapunov::test
