#include "app/explorer/model/edits.hpp"

#include <algorithm>

#include "engine/scene/maps.hpp"

namespace lyapunov::explorer {

Scene withPattern(Scene scene, std::string_view typed) {
  scene.pattern = parsePattern(typed);
  for (const char letter : scene.pattern) {
    if (letter < 'C' || scene.constants[letter - 'C']) continue;
    // Three fifths of the way up the view is 3.2 in the classic one, and a sensible rate for any map.
    scene.constants[letter - 'C'] = (2 * scene.view.a.from + 3 * scene.view.a.to) / 5;
  }
  return scene;
}

Scene withFormula(Scene scene, std::string_view typed) {
  setFormula(scene, typed);
  const Formula formula(typed);
  for (const std::string& name : formula.parameterNames()) scene.parameters.try_emplace(name, 1);
  if (typed == logisticText) scene.formula.clear();
  return scene;
}

Scene withIterations(Scene scene, std::int64_t iterations) {
  iterations = std::clamp<std::int64_t>(iterations, 2, maxIterations);
  if (scene.warmup == defaultWarmup(scene.iterations) || scene.warmup >= iterations) {
    scene.warmup = defaultWarmup(iterations);
  }
  scene.iterations = iterations;
  return scene;
}

}  // namespace lyapunov::explorer
