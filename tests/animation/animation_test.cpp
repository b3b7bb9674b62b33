#include "engine/animation/animation.hpp"

#include <cmath>
#include <random>

#include "engine/animation/frame_names.hpp"
#include "engine/base/geometric.hpp"
#include "engine/scene/maps.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

Scene viewing(const View& view) {
  Scene scene;
  scene.view = view;
  scene.size = {400, 300};
  return scene;
}

/// The view of these spans and angles that shows `rates` at a place on the screen.
View viewWith(Rates rates, double x, double y, View view) {
  const Rates shown = Grid(view, {400, 300}).at(x, y);
  view.a = {view.a.from + rates.a - shown.a, view.a.to + rates.a - shown.a};
  view.b = {view.b.from + rates.b - shown.b, view.b.to + rates.b - shown.b};
  return view;
}

Scene startingAt(double x0) {
  Scene scene;
  scene.x0 = x0;
  return scene;
}

std::vector<double> startsOf(const Animation& animation) {
  std::vector<double> starts;
  starts.reserve(animation.frames());
  for (int frame = 0; frame < animation.frames(); ++frame) starts.push_back(animation.sceneAt(frame).x0);
  return starts;
}

}  // namespace

TEST_CASE("a zoom is geometric, and one point stays still on the screen") {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> unit;
  for (int round = 0; round < 200; ++round) {
    const double x = 400 * unit(random);
    const double y = 300 * unit(random);
    const double zoomA = std::pow(10, -0.5 - 9 * unit(random));
    const double zoomB = zoomA * (0.5 + unit(random));
    const bool turns = round % 2 == 1;
    const View wide{.a = {2, 4}, .b = {3.9, 2.5}, .rotation = 20, .skew = -10, .swapAxes = round % 3 == 0};
    const Rates still = Grid(wide, {400, 300}).at(x, y);
    const View narrow = viewWith(still, x, y,
                                 {.a = {0, 2 * zoomA},
                                  .b = {0, -1.4 * zoomB},
                                  .rotation = turns ? 900 * unit(random) - 450 : 20,
                                  .skew = turns ? 30 * unit(random) : -10,
                                  .swapAxes = wide.swapAxes});
    const Animation inwards({viewing(wide), viewing(narrow)}, {.frames = 11});
    const Animation outwards({viewing(narrow), viewing(wide)}, {.frames = 11});
    for (int frame = 0; frame < 21; ++frame) {
      CAPTURE(round, frame);
      const double share = 1 - std::abs(frame - 10) / 10.0;
      const View view = (frame < 10 ? inwards.sceneAt(frame) : outwards.sceneAt(frame - 10)).view;
      // A range's ends are rounded to about 4e-16.
      REQUIRE_THAT(view.a.span(), WithinRel(2 * std::pow(narrow.a.span() / 2, share), 1e-13) ||
                                      WithinAbs(2 * std::pow(narrow.a.span() / 2, share), 1e-15));
      REQUIRE_THAT(view.rotation, WithinAbs(20 + (narrow.rotation - 20) * share, 1e-12));
      const Rates shown = Grid(view, {400, 300}).at(x, y);
      REQUIRE_THAT(shown.a, WithinAbs(still.a, 1e-14));
      REQUIRE_THAT(shown.b, WithinAbs(still.b, 1e-14));
    }
  }
}

TEST_CASE("a pan moves evenly, even when rounding makes its spans differ or it turns full circle") {
  for (const double rotation : {0.0, 359.0, 360.0}) {
    const Animation animation({viewing({.a = {2.1, 2.4}, .b = {3.1, 3.2}}),
                               viewing({.a = {3.1, 3.4}, .b = {2.7, 2.8}, .rotation = rotation})},
                              {.frames = 5});
    const View view = animation.sceneAt(1).view;
    CHECK_THAT(view.a.from, WithinAbs(2.35, 1e-14));
    CHECK_THAT(view.b.to, WithinAbs(3.1, 1e-14));
  }
}

TEST_CASE("reversing both ranges blends as half a turn") {
  const View view =
      Animation({viewing({}), viewing({.a = {4, 2}, .b = {4, 2}})}, {.frames = 3}).sceneAt(1).view;
  CHECK(view == View{.rotation = 90});
}

TEST_CASE("numbers and palettes blend, and every keyframe is a frame") {
  Scene first;
  first.pattern = "ABC";
  first.rates[2] = 3;
  setFormula(first, "k*r*x*(1-x)");
  first.parameters["k"] = 0.5;
  Scene second = first;
  second.rates[2] = 4;
  second.parameters["k"] = 1;
  second.x0 = 0.1;
  second.iterations = 4000;
  second.warmup = 400;
  second.palette = namedPalette("grey");

  const Scene middle = Animation({first, second}, {.frames = 3}).sceneAt(1);
  CHECK(middle.rates[2] == 3.5);
  CHECK(middle.parameters.at("k") == 0.75);
  CHECK_THAT(middle.x0, WithinAbs(0.3, 1e-15));
  CHECK(middle.iterations == 2828);
  CHECK(middle.warmup == 283);
  CHECK(middle.view == first.view);
  CHECK(middle.palette != first.palette);
  CHECK(middle.palette != second.palette);

  const std::vector<Scene> keyframes{first, second, first, second};
  for (const bool loop : {false, true}) {
    for (int frames = 4; frames < 12; ++frames) {
      const Animation animation(keyframes, {frames, Easing::InOut, loop});
      for (int index = 0; index < 4; ++index)
        CHECK(animation.sceneAt(animation.frameOf(index)) == keyframes[index]);
      CHECK(animation.frameOf(0) == 0);
      if (!loop) CHECK(animation.frameOf(3) == frames - 1);
    }
  }
}

TEST_CASE("easing follows its curve") {
  const auto starts = [](Easing easing) {
    return startsOf(Animation({startingAt(0), startingAt(1)}, {5, easing}));
  };
  CHECK(starts(Easing::None) == std::vector{0.0, 0.25, 0.5, 0.75, 1.0});
  CHECK(starts(Easing::In) == std::vector{0.0, 0.0625, 0.25, 0.5625, 1.0});
  CHECK(starts(Easing::Out) == std::vector{0.0, 0.4375, 0.75, 0.9375, 1.0});
  CHECK(starts(Easing::InOut) == std::vector{0.0, 0.15625, 0.5, 0.84375, 1.0});
}

TEST_CASE("a loop returns to its start without showing it twice") {
  const std::vector expected{0.25, 0.5, 0.75, 0.5};
  CHECK(startsOf(Animation({startingAt(0.25), startingAt(0.75)}, {.frames = 4, .loop = true})) == expected);
  CHECK(startsOf(Animation({startingAt(0.25), startingAt(0.75), startingAt(0.25)},
                           {.frames = 4, .loop = true})) == expected);
  const auto lastRotation = [](double rotation) {
    return Animation({viewing({}), viewing({.rotation = rotation})}, {.frames = 12, .loop = true})
        .sceneAt(11)
        .view.rotation;
  };
  CHECK_THAT(lastRotation(360), WithinAbs(330, 1e-9));
  CHECK_THAT(lastRotation(300), WithinAbs(330, 1e-9));
  CHECK_THAT(lastRotation(180), WithinAbs(15, 15));
}

TEST_CASE("keyframes that cannot blend are refused with the reason") {
  const auto refused = [](const std::string& reason, const std::function<void(Scene&)>& edit) {
    Scene other;
    edit(other);
    CHECK_THROWS_WITH(Animation({Scene{}, other}, {}, {"a.png", "b.toml"}),
                      mentions("a.png and b.toml") && mentions(reason));
  };
  refused("mix 3 patterns", [](Scene& scene) { scene = {.pattern = "AAB", .morphTo = "ABB", .morph = 0.5}; });
  refused("past the limit", [](Scene& scene) { scene.pattern = std::string(maxPatternLength - 1, 'A'); });
  refused("formulas differ", [](Scene& scene) { setFormula(scene, "r*sin(x)"); });
  refused("1920x1080 and 4x3", [](Scene& scene) { scene.size = {4, 3}; });
  refused("give one samples for both", [](Scene& scene) { scene.samples = 2; });
  refused("f64 and f32", [](Scene& scene) { scene.precision = Precision::F32; });
  refused("mirrored", [](Scene& scene) { scene.view.a = {4, 2}; });
  refused("swapped axes", [](Scene& scene) { scene.view.swapAxes = true; });
}

TEST_CASE("keyframes with different patterns morph") {
  const Scene plain;
  const Scene other{.pattern = "ABC", .rates = {std::nullopt, std::nullopt, 3.2}};
  const Animation animation({plain, other}, {.frames = 5});
  CHECK(animation.sceneAt(0) == plain);
  CHECK(animation.sceneAt(1) ==
        Scene{.pattern = "AB", .morphTo = "ABC", .morph = 0.25, .rates = {std::nullopt, std::nullopt, 3.2}});
  CHECK(animation.sceneAt(4) == other);

  // A quarter of AB, on the way from all of it.
  const Scene partWay{.pattern = "AAB", .morphTo = "AB", .morph = 0.25};
  CHECK(Animation({plain, partWay}, {.frames = 3}).sceneAt(1) ==
        Scene{.pattern = "AB", .morphTo = "AAB", .morph = 0.375});
}

TEST_CASE("the system changes while the view is wide") {
  const Scene deep{.pattern = "AAB", .view = {{3, 3 + 1e-6}, {3, 3 + 1e-6}}};
  const Animation inwards({Scene{}, deep}, {.frames = 101});
  const Animation outwards({deep, Scene{}}, {.frames = 101});
  CHECK(inwards.sceneAt(5).morph < 0.5);
  for (int frame = 50; frame < 100; ++frame) {
    const double span = inwards.sceneAt(frame).view.a.span();
    CHECK(1 - inwards.sceneAt(frame).morph < span / 100);
    CHECK(outwards.sceneAt(100 - frame).morph < span / 100);
  }
}

TEST_CASE("durations and holds add to the frames that the other legs share") {
  const std::vector keyframes{startingAt(0), startingAt(0.5), startingAt(1)};
  CHECK(startsOf(Animation(keyframes, {.frames = 3, .durations = {4}})) ==
        std::vector{0.0, 0.125, 0.25, 0.375, 0.5, 0.75, 1.0});
  CHECK(startsOf(Animation(keyframes, {.frames = 3, .holds = {1, 2, 1}})) ==
        std::vector{0.0, 0.0, 0.5, 0.5, 0.5, 1.0, 1.0});
  CHECK(startsOf(Animation(keyframes, {.loop = true, .durations = {1, 1, 2}, .holds = {0, 0, 1}})) ==
        std::vector{0.0, 0.5, 1.0, 1.0, 1 - 3.0 / 7});
  CHECK_THROWS_WITH(Animation(keyframes, {.holds = {maxFrames}}), mentions("past the limit"));
}

TEST_CASE("growth agrees with the C library's") {
  for (double power = 1e-12; power < 600; power *= 1.37) {
    for (const double each : {power, -power}) {
      CHECK_THAT(expLessOne(each), WithinRel(std::expm1(each), 1e-15 * (1 + power)));
      CHECK_THAT(naturalLog(std::exp(each)), WithinRel(std::log(std::exp(each)), 1e-15));
    }
    CHECK_THAT(logOfOnePlus(power), WithinRel(std::log1p(power), 1e-15));
  }
}

TEST_CASE("a sequence's name has one place for the number") {
  CHECK(FrameNames("f/%04d.png").at(12) == "f/0012.png");
  CHECK(FrameNames("%d.png").at(12345) == "12345.png");
  CHECK(FrameNames("5%/{} 100%% %3d.tif").at(7) == "5%/{} 100% 007.tif");
  for (const char* name :
       {"a.png", "%d/a.png", "%s.png", "%d-%d.png", "%n%d.png", "%010d.png", "a%", "%%d.png"}) {
    CHECK_THROWS_WITH(FrameNames(name), mentions(name));
  }
}

}  // namespace lyapunov::test
