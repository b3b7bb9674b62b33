#include "app/explorer/model/edits.hpp"

#include <algorithm>

#include "engine/scene/axes.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/maps.hpp"

namespace lyapunov::explorer {

Scene withPattern(Scene scene, std::string_view typed) {
  scene.pattern = parsePattern(typed);
  for (const char letter : scene.pattern) {
    if (amountOf(scene, NumberName::rate(letter)) != Amount()) continue;
    // Three fifths of the way up the view is 3.2 in the classic one, and a sensible rate for any map.
    scene.rates[letter - 'A'] = (2 * scene.view.a.from + 3 * scene.view.a.to) / 5;
  }
  return scene;
}

Scene withFormula(Scene scene, std::string_view typed) {
  setFormula(scene, typed);
  for (const std::string& name : syntaxOf(scene).parameters) {
    if (amountOf(scene, {NumberName::Kind::Parameter, name}) == Amount()) scene.parameters[name] = 1;
  }
  if (typed == logisticText) scene.formula.clear();
  return scene;
}

Scene withIterations(Scene scene, std::int64_t iterations) {
  iterations = std::clamp<std::int64_t>(iterations, 2, maxIterations);
  if (scene.iterations > leastAutoIterations && scene.warmup == scene.iterations / 3) {
    scene.warmup = std::max<std::int64_t>(1, iterations / 3);
  } else if (scene.warmup == defaultWarmup(scene.iterations) || scene.warmup >= iterations) {
    scene.warmup = defaultWarmup(iterations);
  }
  scene.iterations = iterations;
  followIterations(scene, false);
  return scene;
}

Scene withWarmup(Scene scene, std::int64_t warmup) {
  scene.warmup = std::clamp<std::int64_t>(warmup, 0, scene.iterations - 1);
  followIterations(scene, false);
  return scene;
}

}  // namespace lyapunov::explorer
