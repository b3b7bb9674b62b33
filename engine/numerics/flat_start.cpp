#include "engine/numerics/flat_start.hpp"

#include <limits>

#include "engine/base/error.hpp"
#include "engine/numerics/reference.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {

bool hasFlatStart(const Scene& scene) {
  if (scene.warmup > 0) return false;
  Job first = makeJob(isVolume(scene) ? layerOf(scene, 0, 1) : scene);
  if (first.system) return false;
  first.iterations = 1;
  const auto isFlatAt = [&](double share) {
    return textbookExponent(first, first.grid.at(share * first.size().width, share * first.size().height)) ==
           -std::numeric_limits<double>::infinity();
  };
  return isFlatAt(0.01) && isFlatAt(0.37) && isFlatAt(0.71) && isFlatAt(0.99);
}

void refuseFlatStart(const Scene& scene) {
  if (!hasFlatStart(scene)) return;
  throw badSetting("warmup", "with no warmup the slope at x0 = {} is zero, so every pixel would be -inf",
                   scene.x0)
      .advise("raise {} or change {}", {{"warmup"}, {"x0"}});
}

}  // namespace lyapunov
