#include "app/explorer/model/scenes.hpp"

#include <algorithm>
#include <cmath>

#include "app/explorer/model/navigation.hpp"

namespace lyapunov::explorer {
namespace {

/// The field is kept for recolouring. This many exponents take 160 MB: 4 × 4 at 1080p, 2 × 2 at 4K.
constexpr std::int64_t mostKeptSamples = 40'000'000;

constexpr std::int64_t draftIterations = 2000;
/// Below this a draft would save too little to be worth showing.
constexpr std::int64_t mostUndraftedIterations = 4 * draftIterations;

}  // namespace

bool sameOrbits(const Scene& first, const Scene& second) {
  Scene moved = first;
  moved.view = second.view;
  moved.size = second.size;
  moved.samples = second.samples;
  moved.palette = second.palette;
  return moved == second;
}

bool sameField(const Scene& first, const Scene& second) {
  return frameOf(first) == frameOf(second) && first.samples == second.samples && sameOrbits(first, second);
}

Scene atSize(Scene scene, Size size, int samples) {
  scene.size = size;
  scene.samples = samples;
  while (scene.samples > 1 && (!resolves(scene) || scene.fieldSize().pixels() > mostKeptSamples)) {
    --scene.samples;
  }
  while (!resolves(scene)) scene.view = zoomed(frameOf(scene), frameOf(scene).centre(), 0.5);
  return scene;
}

Size shapedLike(Size size, Size shape) {
  constexpr double unnoticed = 0.005;
  const double height =
      std::clamp<double>(std::round(1.0 * size.width * shape.height / shape.width), 1, maxSide);
  return std::abs(height - size.height) <= unnoticed * height ? size
                                                              : Size{size.width, static_cast<int>(height)};
}

Scene drafted(Scene scene) {
  if (scene.iterations > mostUndraftedIterations) {
    scene.iterations = draftIterations;
    scene.warmup = std::min(scene.warmup, defaultWarmup(draftIterations));
  }
  return scene;
}

}  // namespace lyapunov::explorer
