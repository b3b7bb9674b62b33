#include <cmath>

#include "app/explorer/model/live_text.hpp"
#include "app/explorer/model/numbers.hpp"
#include "engine/scene/maps.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {

TEST_CASE("the picture follows a typed formula, and an error points at its column") {
  Headless app({.scene = Scene{.warmup = 10, .iterations = 100}});
  LiveText box = formulaText();
  CHECK(box.text(app.explorer.scene()) == "r*x*(1-x)");
  box.type(app.explorer, "k*sin(x+r)^2");
  CHECK(app.explorer.scene().parameters == Parameters{{"k", 1}});

  box.type(app.explorer, "k*sinn(x+r)^2");
  CHECK(box.column() == 3);
  CHECK_THAT(box.problem(), mentions("sinn"));
  CHECK(app.explorer.scene().formula == "k*sin(x+r)^2");
  app.settle();
  CHECK((screenOf(app.explorer) == pictureOf(app.explorer.shown())));

  box.type(app.explorer, "r*x*(1-x)");
  CHECK(app.explorer.scene() == Scene{.warmup = 10, .iterations = 100});
}

TEST_CASE("a parameter keeps its value while its name is retyped") {
  Headless app({.scene = Scene{.warmup = 10, .iterations = 100}});
  app.edit([](Scene& scene) { setMap(scene, "sine-squared"); });
  const Parameters before = app.explorer.scene().parameters;
  LiveText box = formulaText();
  box.type(app.explorer, "sin(x+r)^2");
  CHECK(app.explorer.scene().parameters.empty());
  box.type(app.explorer, "sin(x+r)^2*k");
  CHECK(app.explorer.scene().parameters == before);
}

TEST_CASE("a system that is typed again keeps its axes") {
  const std::string formula = "dx/dt = y; dy/dt = -x - m*tanh(100*y) + cos(w*t)";
  Scene scene = withFormula({}, formula);
  setAmount(scene, {NumberName::Kind::Parameter, "w"}, Range{0.15, 1.5});
  setAmount(scene, {NumberName::Kind::Parameter, "m"}, Range{0.05, 1.2});
  arrangeAxes(scene, {.across = "w", .up = "m"});
  Headless app({.scene = scene, .backend = "cpu"});
  LiveText box = formulaText();
  for (std::size_t length = 1; length <= formula.size(); ++length)
    box.type(app.explorer, formula.substr(0, length));
  CHECK(app.explorer.scene().formula == formula);
  CHECK(acrossOf(app.explorer.scene()).name == "w");
  CHECK(app.explorer.scene().axes == scene.axes);
  CHECK(app.explorer.scene().view == scene.view);
}

TEST_CASE("the inspector follows the map") {
  Headless app({.scene = Scene{.warmup = 10, .iterations = 100}});
  app.explorer.inspector.pin = Rates{1.5, 1.5};
  app.edit([](Scene& scene) { setMap(scene, "tent"); });
  app.settle();
  // The tent map's slope is r or -r everywhere.
  CHECK_THAT(app.explorer.inspector.study()->convergence.back().exponent, WithinAbs(std::log2(1.5), 1e-12));
}

}  // namespace lyapunov::test
