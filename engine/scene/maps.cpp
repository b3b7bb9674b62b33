#include "engine/scene/maps.hpp"

#include <algorithm>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov {

std::span<const NamedMap> namedMaps() {
  static const std::vector<NamedMap> maps{
      {"logistic", "", {}, {2, 4}, 0.5},
      {"sine", "r*sin(pi*x)", {}, {0, 1}, 0.5},
      {"cubic-left", "r*x*(1-x)^2", {}, {0, 6.75}, 0.3},
      {"cubic-right", "r*x^2*(1-x)", {}, {0, 6.75}, 0.65},
      {"quartic", "r*x^2*(1-x)^2", {}, {0, 16}, 0.5},
      {"sine-squared", "k*sin(x+r)^2", {{"k", 2.5}}, {0, 10}, 0},
      {"tent", "r*min(x, 1-x)", {}, {0, 2}, 0.3},
      {"ricker", "x*exp(r*(1-x))", {}, {1.5, 4}, 0.5},
      {"gauss", "exp(-k*x^2) + r", {{"k", 6.2}}, {-1, 0}, 0},
      {"circle", "mod(x + r - k/(2*pi)*sin(2*pi*x), 1)", {{"k", 1.5}}, {0, 1}, 0.1},
      {"henon",
       "x -> 1 - a*x^2 + y; y -> b*x",
       {},
       {},
       0.5,
       {{"param", "a=1.1:1.8"}, {"param", "b=0:0.34"}, {"start", "x=0"}, {"start", "y=0"}}},
      {"lozi",
       "x -> 1 - a*abs(x) + y; y -> b*x",
       {},
       {},
       0.5,
       {{"param", "a=0:2.1"}, {"param", "b=-1:1"}, {"start", "x=0.1"}, {"start", "y=0.1"}}},
      {"ikeda",
       "w = p - q/(1 + x^2 + y^2); x -> 1 + u*(x*cos(w) - y*sin(w)); y -> u*(x*sin(w) + y*cos(w))",
       {{"p", 0.4}},
       {},
       0.5,
       {{"param", "q=2:14"}, {"param", "u=0.45:0.95"}, {"start", "x=0"}, {"start", "y=0"}}},
      {"standard",
       "q = p + k*sin(x); x -> mod(x + q, 2*pi); p -> mod(q + pi, 2*pi) - pi",
       {{"k", 1.1}},
       {},
       0.5,
       {{"start", "x=0:2*pi"}, {"start", "p=-pi:pi"}}},
      {"arnold",
       "x -> mod(x + w - k/(2*pi)*sin(2*pi*x), 1)",
       {},
       {},
       0.1,
       {{"param", "w=0:1"}, {"param", "k=0:3"}}},
      {"forced-logistic",
       "x -> (a + f*(4 - a)*cos(2*pi*mod(w*n, 1)))*x*(1 - x)",
       {{"w", 0.6180339887498949}},
       {},
       0.3,
       {{"param", "a=2:4"}, {"param", "f=0:1"}}},
      {"rossler",
       "dx/dt = -y - z; dy/dt = x + a*y; dz/dt = b + z*(x - c)",
       {{"b", 0.2}},
       {},
       0.5,
       {{"param", "c=5:16"},
        {"param", "a=0.145:0.235"},
        {"start", "x=0.1"},
        {"start", "y=0.1"},
        {"start", "z=0.1"}}},
      {"lorenz",
       "dx/dt = sigma*(y - x); dy/dt = x*(rho - z) - y; dz/dt = x*y - beta*z",
       {{"beta", 8.0 / 3}},
       {},
       0.5,
       {{"param", "rho=0:300"},
        {"param", "sigma=0:60"},
        {"start", "x=0.1"},
        {"start", "y=0.1"},
        {"start", "z=0.1"}}},
      {"duffing",
       "dx/dt = v; dv/dt = x - x^3 - d*v + g*cos(w*t)",
       {{"d", 0.25}},
       {},
       0.5,
       {{"param", "w=0.4:2"}, {"param", "g=0.1:1.4"}, {"start", "x=0.1"}, {"start", "v=0.1"}}},
  };
  return maps;
}

std::optional<std::string_view> mapNameOf(const Scene& scene) {
  const auto found = std::ranges::find(namedMaps(), scene.formula, &NamedMap::formula);
  return found == namedMaps().end() ? std::nullopt : std::optional(found->name);
}

void setMap(Scene& scene, std::string_view name) {
  const NamedMap& map = namedMaps()[indexOfName(name, namesOf(namedMaps(), &NamedMap::name), "a map")];
  if (scene.formula == map.formula) return;
  scene.axes = {};
  scene.figure = {.unit = scene.figure.unit};
  scene.rates[0] = scene.rates[1] = std::nullopt;
  scene.starts = {};
  scene.timeStep = 0;
  scene.survey.timeStep = false;
  scene.formula = map.formula;
  if (!map.formula.empty()) setFormula(scene, map.formula);
  scene.parameters = map.parameters;
  scene.view = {.a = map.range, .b = map.range};
  scene.x0 = map.x0;
  for (const auto& [key, text] : map.settings) {
    scene = edited(scene, {{key, parseValue(*std::ranges::find(sceneSettings(), key, &Setting::key), text)}});
  }
  if (!map.settings.empty() || !scene.survey.any()) return;
  // The map's own view has been looked at, with the default pattern and these numbers.
  if (scene.survey.iterations) setAutoIterations(scene, leastAutoIterations);
  setExposure(scene, {});
  scene.survey.converged = true;
  scene.survey.view = viewStamp(
      {.formula = scene.formula, .parameters = scene.parameters, .view = scene.view, .x0 = scene.x0});
}

void setFormula(Scene& scene, std::string_view text) {
  const formula::Syntax syntax = formula::parse(text);
  std::vector<std::string> names = syntax.parameters;
  // A map of one variable most likely means the pattern's rate by it.
  if (syntax.has(formula::Kind::Rate) &&
      (syntax.flow || syntax.variables.size() > 1 || scene.formula == text))
    names.emplace_back("r");
  for (const NumberName& number : numberNames(scene)) {
    if (number.kind != NumberName::Kind::Start) continue;
    const Amount start = amountOf(scene, number);
    const bool stays = std::ranges::count(syntax.variables, number.name) > 0;
    const bool becomesX0 = syntax.variables.size() == 1 && std::holds_alternative<double>(start);
    if ((!stays || becomesX0) && (scene.starts.contains(number.name) || std::holds_alternative<Range>(start)))
      setAmount(scene, number, {});
    if (const auto* expression = std::get_if<std::string>(&start); expression != nullptr && stays) {
      std::ranges::copy(formula::parseExpression(*expression).parameters, std::back_inserter(names));
    }
  }
  for (const NumberName& number : numberNames(scene)) {
    if (number.kind == NumberName::Kind::Parameter && std::ranges::count(names, number.name) == 0)
      setAmount(scene, number, {});
  }
  if (scene.formula != text) scene.figure = {.unit = scene.figure.unit};
  scene.formula = text;
  for (const std::string& variable : syntax.variables) {
    const NumberName start{NumberName::Kind::Start, variable};
    setAmount(scene, start, amountOf(scene, start));
  }
  if (!syntax.flow) {
    scene.timeStep = 0;
    scene.survey.timeStep = false;
  }
  arrangeAxes(scene);
}

}  // namespace lyapunov
