#include "engine/scene/flat_start.hpp"

#include "engine/base/error.hpp"
#include "engine/render/reference.hpp"

namespace lyapunov {

bool hasFlatStart(const Scene& scene) {
  // Making a job compiles the formula, which a film would do for each of its frames.
  return scene.warmup == 0 && sumsFlatStart(makeJob(scene));
}

void refuseFlatStart(const Scene& scene) {
  if (!hasFlatStart(scene)) return;
  throw badInput(
      "--warmup: with no warmup the slope at x0 = {} is zero, so every pixel would be -inf; use --warmup 1 "
      "or another --x0",
      scene.x0);
}

}  // namespace lyapunov
