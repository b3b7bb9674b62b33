#include "engine/scene/framing.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "engine/scene/direction.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

void checkSameRates(Rates actual, Rates expected) {
  CHECK_THAT(actual.a, WithinAbs(expected.a, 1e-11));
  CHECK_THAT(actual.b, WithinAbs(expected.b, 1e-11));
}

}  // namespace

TEST_CASE("angles agree with libm's and are exact at right angles") {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> degrees(-90, 90);
  for (int trial = 0; trial < 500; ++trial) {
    const double angle = degrees(random);
    const double radians = angle * std::numbers::pi / 180;
    REQUIRE_THAT(direction(4 * angle).sin, WithinAbs(std::sin(4 * radians), 2e-15));
    REQUIRE_THAT(angleOf(3 * std::cos(radians), 3 * std::sin(radians)), WithinAbs(angle, 1e-13));
  }
  CHECK(angleOf(2, 0) == 0);
  CHECK(angleOf(0, 2) == 90);
  CHECK(angleOf(0, -2) == -90);
}

TEST_CASE("B runs left to right and A bottom to top, unless the axes are swapped") {
  View view{.a = {0, 1}, .b = {10, 14}};
  CHECK(Grid(view, {4, 2}).atPixel(0, 0) == Rates{0.75, 10.5});
  view.swapAxes = true;
  CHECK(Grid(view, {4, 2}).atPixel(0, 0) == Rates{0.125, 13});
}

TEST_CASE("crop narrows one range and extend widens the other") {
  const Scene square{.size = {100, 100}};
  CHECK(resized(square, {200, 100}, Fit::Stretch).view == square.view);
  CHECK(resized(square, {200, 100}, Fit::Crop).view == View{.a = {2.5, 3.5}, .b = {2, 4}});
  CHECK(resized(square, {200, 100}, Fit::Extend).view == View{.a = {2, 4}, .b = {1, 5}});
  CHECK(resized(square, {100, 200}, Fit::Crop).view == View{.a = {2, 4}, .b = {2.5, 3.5}});
  CHECK(resized(square, {100, 200}, Fit::Extend).view == View{.a = {1, 5}, .b = {2, 4}});
}

TEST_CASE("the same aspect ratio leaves the view's bits alone") {
  const Scene scene{.view = {.a = {0.1, 3.7}, .b = {3.81, 3.87}}};
  CHECK(resized(scene, {3840, 2160}, Fit::Crop).view == scene.view);
  CHECK(resized(scene, {16, 9}, Fit::Extend).view == scene.view);
}

TEST_CASE("fitting a turned, mirrored view only moves its frame") {
  const Scene scene{.view = {{4, 3}, {2, 2.5}, 30, 10, GENERATE(false, true)}, .size = {100, 60}};
  const Rates corner = Grid(scene.view, scene.size).at(10, 10);
  checkSameRates(Grid(resized(scene, {140, 60}, Fit::Extend).view, {140, 60}).at(30, 10), corner);
  checkSameRates(Grid(resized(scene, {100, 40}, Fit::Crop).view, {100, 40}).at(10, 0), corner);
}

TEST_CASE("any affine view is found from its centre and steps") {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> step(-0.01, 0.01);
  for (int trial = 0; trial < 200; ++trial) {
    const Rates across{step(random), step(random)};
    const Rates down{step(random), step(random)};
    const Grid grid(viewThrough({3, 2}, across, down, {80, 50}, trial % 2 == 0), {80, 50});
    checkSameRates(grid.at(40, 25), {3, 2});
    checkSameRates(grid.at(80, 25), {3 + 40 * across.a, 2 + 40 * across.b});
    checkSameRates(grid.at(40, 0), {3 - 25 * down.a, 2 - 25 * down.b});
  }
}

}  // namespace lyapunov::test
