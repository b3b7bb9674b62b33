#include "engine/measure/opening_out.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "backends/backends.hpp"
#include "engine/measure/elongation.hpp"
#include "engine/scene/warp.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

/// An ordered ellipse in chaos, three times as long as wide, whose short axis is 30 degrees below the right.
Field ellipseField(double scale, double grain) {
  Field field{{160, 120}};
  std::mt19937 random(1);
  for (int row = 0; row < field.size.height; ++row) {
    for (int column = 0; column < field.size.width; ++column) {
      const double across = ((column - 79.5) * std::sqrt(0.75) + (row - 59.5) * 0.5) / 15;
      const double along = ((row - 59.5) * std::sqrt(0.75) - (column - 79.5) * 0.5) / 45;
      const double exponent = 1 - 3 * std::exp(-2 * (across * across + along * along));
      const double noise = exponent > 0 ? grain * (static_cast<double>(random() % 201) / 100 - 1) : 0;
      field.exponents.push_back(static_cast<float>(scale * exponent * (1 + noise)));
    }
  }
  return field;
}

/// The pattern AB of this map has the exponent (log2 |cos A + 1.2| + log2 |cos B + 1.2|) / 2 - 2: a square
/// lattice.
Scene latticeScene() {
  return {.formula = "x*(cos(r) + 1.2)/4 + 0.1",
          .view = {{0, 12 * std::numbers::pi}, {0, 16 * std::numbers::pi}},
          .warmup = 2,
          .iterations = 6,
          .size = {400, 300}};
}

/// The longer axis over the shorter of what a round pixel covers of A and B.
double distortionOf(const View& view, Size size) {
  const Grid grid(view, size);
  const auto [p, q] = grid.perColumn();
  const auto [r, s] = grid.perRow();
  const double sum = (p * p + q * q + r * r + s * s) / std::abs(p * s - q * r);
  return (sum + std::sqrt(std::max(0.0, sum * sum - 4))) / 2;
}

OpenedOut openedOnCpu(const Scene& scene, double finer = 1) {
  return openOut(scene, finer, chooseCrew("cpu", scene.precision));
}

}  // namespace

TEST_CASE("an ellipse's elongation is its axes' ratio, at any depth and through grain and infinities") {
  Field field = ellipseField(GENERATE(1.0, 1e-6), GENERATE(0.0, 0.1));
  field.exponents[60 * 160 + 80] = -INFINITY;
  field.exponents[20 * 160 + 140] = INFINITY;
  const Elongation found = elongationOf(field);
  CHECK_THAT(found.ratio, WithinAbs(3, 0.3));
  CHECK_THAT(std::atan(found.acrossY / found.acrossX), WithinAbs(std::numbers::pi / 6, 0.01));
  CHECK(found.spread < 0.5);
}

TEST_CASE("a flat field, an escaping one and a tiny one have no elongation") {
  const float exponent = GENERATE(0.0F, -0.3F, INFINITY);
  CHECK(elongationOf({{40, 30}, std::vector(1200, exponent)}).ratio == 1);
  CHECK(elongationOf({{2, 1}, {exponent, 1}}).ratio == 1);
}

TEST_CASE("opening out undoes a stretch of a square lattice, about the same centre") {
  Scene scene = latticeScene();
  CHECK(openedOnCpu(scene).outcome == OpenedOut::Outcome::AlreadyOpen);
  const View square = scene.view;
  scene.view = warped(square, scene.size, stretchAlong(GENERATE(0, 1, -3), 2, GENERATE(4, 300)));
  const OpenedOut opened = openedOnCpu(scene);
  CHECK(opened.outcome == OpenedOut::Outcome::Opened);
  CHECK(distortionOf(opened.view, scene.size) < 1.5);
  CHECK_THAT(opened.view.a.centre(), WithinAbs(square.a.centre(), 1e-9));
  CHECK_THAT(opened.view.b.centre(), WithinAbs(square.b.centre(), 1e-9));
}

TEST_CASE("stripes that no stretch can open are left as they are") {
  Scene scene = latticeScene();
  scene.pattern = "A";
  scene.view.rotation = GENERATE(0, 25);
  const OpenedOut opened = openedOnCpu(scene);
  CHECK(opened.outcome == OpenedOut::Outcome::Stripes);
  CHECK(opened.view == scene.view);
}

TEST_CASE("opening out widens nothing that the precision could not resolve") {
  Scene scene = latticeScene();
  scene.view = warped(scene.view, scene.size, stretchAlong(1, 0, 20));
  const double blur = roundingBlur(scene);
  const OpenedOut opened = openedOnCpu(scene, 0.99 / blur);
  scene.view = opened.view;
  CHECK(roundingBlur(scene) <= blur / 0.99);
  CHECK(distortionOf(opened.view, scene.size) < 1.5);
}

}  // namespace lyapunov::test
