// Values at arbitrary points, and curves, against exact values and the textbook loop.
#include "engine/measure/curve.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "engine/measure/bifurcation.hpp"
#include "engine/numerics/reference.hpp"
#include "engine/scene/axis_values.hpp"
#include "engine/survey/survey.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

Crew curveCrew(int threads = 0) { return {{allDevices().front()}, threads}; }

CurveValues curveOf(const std::vector<std::string>& options, int points, bool diagram = false) {
  const Scene scene = surveyedCurve(typed(options), points, curveCrew());
  return measureCurve(scene, curveChannels(scene), diagram, curveCrew());
}

}  // namespace

TEST_CASE("values at points tell apart what a float cannot") {
  // At the fixed point the slope is 2 - r.
  const std::vector<Rates> points{{2.5, 0}, {2.5 + 1e-9, 0}, {0.5, 0}, {2, 0}, {5, 0}};
  for (const char* map : {"map logistic", "formula r*x*(1-x)", "formula x -> r*x*(1-x); y -> y/8"}) {
    CAPTURE(map);
    const std::vector<double> values = valuesAt(typed({map, "pattern A"}), points, curveCrew());
    CHECK_THAT(values[0], WithinAbs(-1, 1e-10));
    CHECK_THAT(values[1] - values[0], WithinAbs(2e-9 * std::numbers::log2e, 1e-10));
    CHECK_THAT(values[2], WithinAbs(-1, 1e-10));
    CHECK(values[3] <= -3 + 1e-9);
    CHECK(values[4] == INFINITY);
  }
}

TEST_CASE("scattered points agree with the textbook loop, on any number of threads") {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> rate(0.2, 3.2);
  std::vector<Rates> points(5003);
  for (Rates& point : points) point = {rate(random), rate(random)};
  const Scene scene = typed({"pattern AABCB", "c 2.9", "iterations 60"});
  const std::vector<double> values = valuesAt(scene, points, curveCrew());
  CHECK(values == valuesAt(scene, points, curveCrew(1)));
  const Job job = makeJob(scene);
  for (std::size_t index = 0; index < points.size(); index += 41)
    CHECK_THAT(values[index], WithinAbs(referenceExponent(job, points[index]), 1e-8));
}

TEST_CASE("an orbit that underflows and returns is followed at a point outside the view") {
  const Scene scene = typed({"pattern A500B500", "a 3:3.1", "b 3:3.1", "iterations 3000"});
  const std::vector<Rates> points{{0.01, 2.5}, {1e-300, 2.5}};
  const std::vector<double> values = valuesAt(scene, points, curveCrew());
  for (std::size_t index = 0; index < points.size(); ++index)
    CHECK_THAT(values[index], WithinAbs(referenceExponent(makeJob(scene), points[index]), 1e-8));
}

TEST_CASE("values at points stop when asked, and refuse a point that is not a number") {
  std::stop_source source;
  const std::vector<Rates> points(100, {3.9, 3.9});
  const MeasureOptions stopping{.stop = source.get_token(),
                                .progress = [&](double) { source.request_stop(); }};
  CHECK_THROWS_WITH(valuesAt(typed({"iterations 1e9"}), points, curveCrew(), stopping), "interrupted");
  const std::vector<Rates> bad{{3, 3}, {3, NAN}};
  CHECK_THROWS_WITH(valuesAt({}, bad, curveCrew()), mentions("B=nan, at index 1"));
}

TEST_CASE("a curve has every exponent at the centres of its range's parts") {
  const CurveValues curve = curveOf({"map henon", "param a=1.35:1.45", "param b=0.3", "iterations 1e6"}, 5);
  CHECK(curve.axis.text() == "a");
  CHECK_THAT(curve.at.front(), WithinAbs(1.36, 1e-15));
  CHECK_THAT(curve.at[2], WithinAbs(1.4, 1e-15));
  CHECK_THAT(curve.channels.at(Show::Exponent)[2] * std::numbers::ln2, WithinAbs(0.41922, 3e-3));
  CHECK_THAT(curve.channels.at(Show::Exponent2)[2] * std::numbers::ln2, WithinAbs(-1.62319, 3e-3));
}

TEST_CASE("a curve's orbits run as long as the survey finds that they need") {
  const Scene narrow = typed({"pattern A", "a 3.569945:3.569946"}, following({}));
  const Scene curve = surveyedCurve(narrow, 10, curveCrew());
  CHECK(curve.iterations > 100'000);
  CHECK(curve.warmup == curve.iterations / 3);
  const Scene flow = curveScene(typed({"formula dx/dt = 1 - k*x", "param k=1:2", "iterations 100"}), 10);
  CHECK(surveyedCurve(flow, {}, curveCrew()).timeStep == surveyed(flow, curveCrew()).timeStep);
}

TEST_CASE("a curve needs exactly one range") {
  CHECK(curveAxis(typed({"pattern A"})).text() == "A");
  CHECK(curveAxis(typed({"a 3"})).text() == "B");
  CHECK_THROWS_WITH(curveAxis(typed({"a 3:4"})), mentions("b 3, or use pattern A"));
  CHECK_THROWS_WITH(curveAxis(typed({"a 3", "b 3"})), mentions("a curve needs one"));
}

TEST_CASE("the bifurcation diagram has the logistic map's cycle of two") {
  const CurveValues curve = curveOf({"pattern A", "a 3.1:3.3", "iterations 2000"}, 1, true);
  const double r = curve.at.front();
  const double half = std::sqrt((r - 3) * (r + 1)) / (2 * r);
  REQUIRE(curve.settled.front().size() > 100);
  for (const double x : curve.settled.front())
    CHECK_THAT(std::abs(x - (r + 1) / (2 * r)), WithinAbs(half, 1e-12));
}

TEST_CASE("the diagram follows an orbit that underflows and returns") {
  // A takes the second down by 1,411 bits, and B has 1,545 to bring it back. The first dies out.
  const auto settled = settledAt(typed({"pattern A250B774", "warmup 1024", "iterations 2048"}),
                                 std::vector<Rates>{{1e-2, 2.5}, {0.02, 3.99}}, 1024, 0);
  CHECK(settled[0].back() < 1e-100);
  CHECK(std::ranges::max(settled[1]) > 0.9);
}

TEST_CASE("a flow's diagram has its maxima, and an escape nothing") {
  // A circle of radius sqrt(m) attracts.
  const Scene scene = typed({"formula dx/dt = x*(m-x^2-y^2) - y; dy/dt = y*(m-x^2-y^2) + x", "param m=1:2",
                             "dt 0.02", "iterations 4000", "warmup 2000"});
  const auto settled = settledAt(scene, std::vector<Rates>{{0, 2}, {0, 1e9}}, 100, 0);
  CHECK(settled[0].size() >= 6);
  for (const double x : settled[0]) CHECK_THAT(x, WithinAbs(std::numbers::sqrt2, 1e-6));
  CHECK(settled[1].empty());
}

TEST_CASE("an axis has one value for each column or row, or for each sample of a turned view") {
  Scene scene = sceneOf("AB", {0, 2}, {10, 14}, {4, 2});
  CHECK(axisValues(scene, Way::Across).values == std::vector{10.5, 11.5, 12.5, 13.5});
  CHECK(axisValues(scene, Way::Up).values == std::vector{1.5, 0.5});
  scene.view.swapAxes = true;
  CHECK(axisValues(scene, Way::Up).name.text() == "B");
  CHECK(axisValues(scene, Way::Up).values == std::vector{13.0, 11.0});
  scene.view.rotation = 30;
  CHECK(axisValues(scene, Way::Up).size == Size{4, 2});
}

}  // namespace lyapunov::test
