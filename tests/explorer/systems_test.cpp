#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/explorer/model/live_text.hpp"
#include "app/explorer/model/numbers.hpp"
#include "backends/backends.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/system_of.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {
namespace {

constexpr const char* typedHenon = "x -> 1 - a*x^2 + y; y -> b*x";
const Scene briefOrbits{.warmup = 10, .iterations = 100};

NumberName parameterCalled(const char* name) { return {NumberName::Kind::Parameter, name}; }

}  // namespace

TEST_CASE("systems: any built-in map can follow any other, whatever is shown") {
  for (const NamedMap& first : namedMaps()) {
    Scene scene = withMap({.pattern = "ABC"}, first.name);
    scene.show = showsOf(scene)[1];
    CAPTURE(first.name);
    CHECK_NOTHROW(validate(withMap(scene, "logistic")));
    CHECK_NOTHROW(validate(withMap(scene, "henon")));
    CHECK_NOTHROW(validate(withFormula(scene, logisticText)));
    CHECK_NOTHROW(validate(withFormula(scene, typedHenon)));
  }
}

TEST_CASE("systems: one that is typed key by key gets its parameters as axes, and is drawn") {
  Headless app({.scene = briefOrbits});
  LiveText box = formulaText();
  const std::string text = typedHenon;
  for (std::size_t length = 1; length <= text.size(); ++length)
    box.type(app.explorer, text.substr(0, length));
  CHECK(box.problem().empty());
  CHECK(acrossOf(app.explorer.scene()) == parameterCalled("a"));
  CHECK(upOf(app.explorer.scene()) == parameterCalled("b"));
  app.settle();
  CHECK((screenOf(app.explorer) == pictureOf(app.explorer.shown())));

  box.type(app.explorer, "x -> y; x -> x");
  CHECK(box.column() == 9);
  CHECK(app.explorer.scene().formula == text);
}

TEST_CASE("systems: the e of e^x, a map's n and a flow's t get no slider") {
  CHECK(withFormula({}, "r*x*(1-x) + sin(n)/e^x + t").parameters == Parameters{{"t", 1}});
  CHECK(withFormula({}, "r*x*(1-x)*e").parameters == Parameters{{"e", 1}});
  CHECK(withFormula({}, "dx/dt = r*sin(t) - n*x").parameters == Parameters{{"n", 1}});
}

TEST_CASE("systems: an axis keeps its range while its name is retyped, and hands it on to r") {
  Headless app({.scene = withMap(briefOrbits, "henon")});
  const Scene henon = app.explorer.scene();
  LiveText box = formulaText();
  box.type(app.explorer, "x -> 1 - x^2 + y; y -> b*x");
  box.type(app.explorer, typedHenon);
  CHECK(app.explorer.scene().axes == henon.axes);
  CHECK(app.explorer.scene().view == henon.view);

  const Scene driven = withFormula(henon, "x -> 1 - r*x^2 + y; y -> b*x");
  CHECK(driven.axes == Axes());
  CHECK(driven.view.a == henon.view.b);
  CHECK(driven.parameters.at("b") == henon.view.a.centre());
}

TEST_CASE("systems: any number can be either axis, and the last view keeps the choice") {
  const Scene start = withMap(briefOrbits, GENERATE("logistic", "sine-squared", "henon"));
  const bool across = GENERATE(true, false);
  for (const NumberName& number : numbersInUse(start)) {
    CAPTURE(start.formula, across, number.text());
    const Scene scene = withAxis(start, across, number);
    CHECK((across ? acrossOf(scene) : upOf(scene)) == number);
    CHECK(uses(scene, across ? upOf(scene) : acrossOf(scene)));
    TempFolder folder;
    {
      Explorer first({.scene = scene, .settingsFolder = folder.path()});
      first.dispatch();
    }
    CHECK(Explorer({.settingsFolder = folder.path()}).scene() == scene);
  }
}

TEST_CASE("systems: new axes bring a new home and drop the pin") {
  Headless app({.scene = withMap(briefOrbits, "henon")});
  const double middle = app.explorer.scene().view.b.centre();
  app.explorer.inspector.pin = Rates{0.3, 1.4};
  app.edit([](Scene& scene) { scene = withAxis(scene, true, {NumberName::Kind::Start, "x"}); });
  CHECK_THAT(app.explorer.scene().parameters.at("a"), WithinAbs(middle, 1e-12));
  CHECK(app.explorer.home.view.b == Range{-2, 2});
  CHECK_FALSE(app.explorer.inspector.pin);
}

TEST_CASE("systems: the inspector finds Henon's exponents, periods and attractor") {
  Headless app({.scene = withMap({.warmup = 1000, .iterations = 5000, .size = {8, 8}}, "henon")});
  Inspector& inspector = app.explorer.inspector;
  inspector.diagramSize = {2, 16};
  inspector.pin = Rates{0.3, 1.4};
  app.settle();
  const std::vector<double> spectrum = inspector.study()->spectrum;
  CHECK_THAT(spectrum[0], WithinAbs(0.41922 * std::numbers::log2e, 0.03));
  CHECK_THAT(spectrum[0] + spectrum[1], WithinAbs(std::log2(0.3), 1e-6));
  CHECK_THAT(inspector.study()->convergence.back().exponent, WithinAbs(0.41922 * std::numbers::log2e, 0.03));
  CHECK_FALSE(inspector.study()->period);
  const auto& variables = inspector.attractor()->variables;
  CHECK_THAT(variables[1][1], WithinAbs(0.3 * variables[0][0], 1e-15));
  CHECK_THAT(std::ranges::max(variables[0]), WithinAbs(1.273, 0.005));

  inspector.pin = Rates{0.3, 0.92};
  app.settle();
  CHECK(inspector.study()->period == 4);
  CHECK(attractorAt(makeJob(app.explorer.scene()), {0.3, 2.2}, {}).variables[0].empty());
}

TEST_CASE("systems: a flow's bifurcation diagram has the maxima of its first variable") {
  // Its orbits wind onto a circle whose radius is the root of a.
  Scene scene = withFormula({}, "dx/dt = x*(a - x^2 - y^2) - y; dy/dt = y*(a - x^2 - y^2) + x");
  scene.timeStep = 0.05;
  const Bifurcation diagram =
      bifurcationAlong(scene, {0, -0.5}, {0, 5.5}, {2, 50}, chooseCrew("cpu", Precision::F64));
  CHECK_THAT(diagram.values.from, WithinAbs(1 - 0.04, 1e-3));
  CHECK_THAT(diagram.values.to, WithinAbs(2 + 0.04, 1e-3));
  CHECK(std::abs(diagram.exponents[0]) < diagram.neutral);
}

TEST_CASE("systems: a flow's time step comes from the survey, which then rests") {
  Scene scene = withFormula({.warmup = 10, .iterations = 100, .size = {8, 8}}, "dx/dt = 1 - a*x");
  Headless app({.scene = scene});
  app.settle();
  CHECK(app.explorer.scene().survey.timeStep);
  CHECK(app.explorer.scene().timeStep > 0);
  CHECK_FALSE(needsSurvey(app.explorer.scene()));
}

TEST_CASE("systems: a flow that no time step resolves is marked until it is changed") {
  Headless app(
      {.scene = withFormula({.warmup = 10, .iterations = 100, .size = {8, 8}}, "dx/dt = 1 - 1e7*a*x")});
  app.settle();
  CHECK_THAT(app.explorer.surveyRefusal(), mentions("too stiff"));
  app.edit([](Scene& scene) { scene = withMap(scene, "henon"); });
  CHECK(app.explorer.surveyRefusal().empty());
}

TEST_CASE("systems: the pattern's box takes sequences that never repeat") {
  Headless app({.scene = briefOrbits});
  LiveText box = explorer::patternText();
  box.type(app.explorer, "FIBONACCI");
  CHECK(app.explorer.scene().forcing == Forcing::Fibonacci);
  box.type(app.explorer, "AB");
  CHECK(app.explorer.scene() == briefOrbits);
}

}  // namespace lyapunov::test
