#include "app/explorer/model/edits.hpp"

#include <algorithm>

#include "app/explorer/model/numbers.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov::explorer {

Scene withPattern(Scene scene, std::string_view typed) {
  const ForcedPattern parsed = parseForcedPattern(typed);
  scene.pattern = parsed.letters;
  scene.forcing = parsed.forcing;
  return withRatesValued(std::move(scene));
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
