#include <cmath>

#include "app/explorer/model/wording.hpp"
#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

OrbitStudy studyAt(const Scene& scene, Rates point) {
  OrbitStudy last;
  studyOrbit(makeJob(scene), point, {}, [&](const OrbitStudy& study) { last = study; });
  REQUIRE(last.finished);
  return last;
}

}  // namespace

TEST_CASE("the inspector finds the logistic map's known periods") {
  const Scene oneRate{.pattern = "A"};
  CHECK(studyAt(oneRate, {2.8}).period == 1);
  CHECK(studyAt(oneRate, {3.2}).period == 2);
  CHECK(studyAt(oneRate, {3.5}).period == 4);
  CHECK(studyAt(oneRate, {3.835}).period == 3);
  CHECK_FALSE(studyAt(oneRate, {3.9}).period);
  // A period is a whole number of patterns.
  CHECK(studyAt({.pattern = "AAA"}, {3.2}).period == 6);
}

TEST_CASE("the inspector's exponent converges on the exact one") {
  const OrbitStudy study = studyAt({}, {3.2, 3.2});
  CHECK(study.convergence.front().steps == 201);
  CHECK(study.convergence.back().steps == 2000);
  CHECK_THAT(study.convergence.back().exponent, WithinAbs(std::log2(4 + 2 * 3.2 - 3.2 * 3.2) / 2, 1e-9));
  CHECK(study.firstSteps[0] == 0.5);
  CHECK(study.firstSteps[1] == 0.8);
}

TEST_CASE("an orbit that escapes has an infinite exponent and no period") {
  const OrbitStudy study = studyAt({}, {5, 5});
  CHECK(exponentText(study.convergence.back().exponent) == "+∞");
  CHECK_FALSE(study.period);
}

TEST_CASE("the bifurcation diagram has one branch below r = 3 and two above") {
  // The columns' centres are at 2.5 and 3.2.
  const Bifurcation diagram =
      bifurcationAlong({.pattern = "A"}, {2.15}, {3.55}, {2, 200}, chooseCrew("cpu", Precision::F64));
  const auto branches = [&](int column) {
    std::vector<double> values;
    for (int row = 199; row >= 0; --row) {
      if (diagram.image.bytes[4 * (2 * row + column) + 3] == 0) continue;
      values.push_back(std::lerp(diagram.values.to, diagram.values.from, (row + 0.5) / 200));
    }
    return values;
  };
  const double root = std::sqrt((3.2 - 3) * (3.2 + 1));
  CHECK_THAT(branches(0), Catch::Matchers::Approx(std::vector{1 - 1 / 2.5}).margin(0.002));
  CHECK_THAT(branches(1),
             Catch::Matchers::Approx(std::vector{(4.2 - root) / 6.4, (4.2 + root) / 6.4}).margin(0.002));
}

TEST_CASE("a pinned point is studied again when the scene changes") {
  Headless app;
  Inspector& inspector = app.explorer.inspector;
  inspector.pin = Rates{2.5, 3.5};
  app.edit([](Scene& scene) { scene.pattern = "A"; });
  app.settle();
  CHECK(inspector.study()->period == 1);
  app.edit([](Scene& scene) { scene.pattern = "B"; });
  app.settle();
  CHECK(inspector.study()->period == 4);
  inspector.pin.reset();
  app.settle();
  CHECK_FALSE(inspector.study());
}

TEST_CASE("numbers are shown as finely as the pixels are spaced") {
  CHECK(rateText(3.14159265, {View{}, {1920, 1080}}) == "3.142");
  CHECK(rateText(3.14159265, {{{3.141, 3.142}, {3.141, 3.142}}, {1920, 1080}}) == "3.1415927");
  CHECK(groupedDigits(1234567.8) == "1,234,568");
}

}  // namespace lyapunov::test
