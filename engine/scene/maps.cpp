#include "engine/scene/maps.hpp"

#include <algorithm>
#include <vector>

#include "engine/base/text.hpp"
#include "engine/scene/following.hpp"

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
  scene.formula = map.formula;
  scene.parameters = map.parameters;
  scene.view = {.a = map.range, .b = map.range};
  scene.x0 = map.x0;
  if (!scene.survey.any()) return;
  // The map's own view has been looked at, with the default pattern and these numbers.
  if (scene.survey.iterations) setAutoIterations(scene, leastAutoIterations);
  setExposure(scene, {});
  scene.survey.converged = true;
  scene.survey.view = viewStamp(
      {.formula = scene.formula, .parameters = scene.parameters, .view = scene.view, .x0 = scene.x0});
}

void setFormula(Scene& scene, std::string_view text) {
  const std::vector<std::string> names = formula::parse(text).parameters;
  scene.formula = text;
  std::erase_if(scene.parameters, [&](const auto& parameter) {
    return std::ranges::find(names, parameter.first) == names.end();
  });
}

}  // namespace lyapunov
