#include "engine/survey/volume_survey.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/render/picture.hpp"
#include "engine/scene/camera.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/survey/census.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

constexpr int latticeSide = 16;
/// The most times that the iterations are doubled. Each doubles a picture's time.
constexpr int mostDoublings = 5;
/// A ray sums hundreds of exponents, so it bears far rougher ones than a flat picture's pixel does.
constexpr double roughShareOfScale = 0.25;
constexpr double mostRoughShare = 0.15;
/// Of the ordered points, those that are matter. The rest are the space between its shells.
constexpr double matterShare = 0.5;
/// With less order than this, as in a flow, whose cycles are neutral, matter is whatever is not chaos.
constexpr double leastOrderedShare = 0.03;
/// The absorption, over the box's diagonal, of the median matter.
constexpr double usualThickness = 11;

Field latticeOf(Scene scene, std::int64_t warmup, std::int64_t iterations, const Crew& processor,
                const std::stop_token& stop) {
  scene.size = {latticeSide, latticeSide};
  scene.setSamples(1);
  scene.precision = Precision::F64;
  scene.volume.layers = latticeSide;
  scene.warmup = warmup;
  scene.iterations = iterations;
  return renderVoxels(scene, true, processor, {.stop = stop}).field;
}

double summedDuration(const Scene& scene) {
  return static_cast<double>(scene.iterations - scene.warmup) * (isFlow(scene) ? scene.timeStep : 1);
}

void chooseVolumeTimeStep(Scene& scene, const Crew& processor, const std::stop_token& stop) {
  double step = HUGE_VAL;
  constexpr int layers = 2;
  for (int layer = 0; layer < layers; ++layer) {
    Scene flat = layerOf(scene, layer, layers);
    flat.survey = {.timeStep = true};
    step = std::min(step, surveyed(flat, processor, stop).timeStep);
  }
  scene.timeStep = step;
  scene.survey.timeStep = true;
}

void chooseVolumeIterations(Scene& scene, const Crew& processor, const std::stop_token& stop) {
  // A flow takes tens of steps to a cycle, and its order, at zero, cannot be judged against its own size.
  constexpr std::int64_t flowSteps = 8;
  scene.survey.converged = true;
  setAutoIterations(scene, leastVolumeIterations * (isFlow(scene) ? flowSteps : 1));
  if (isFlow(scene) || !isSigned(scene.show)) return;
  for (int doublings = 0;; ++doublings) {
    const std::int64_t longer = std::min(4 * scene.iterations, maxIterations);
    const auto period = std::ssize(scene.pattern);
    const std::int64_t warmup =
        scene.warmup + std::max<std::int64_t>(0, longer / 2 - scene.warmup) / period * period;
    const Field late = latticeOf(scene, warmup, longer, processor, stop);
    const Census census(late, static_cast<double>(longer - warmup));
    const auto [ordered, wrong] =
        disagreementOf(latticeOf(scene, scene.warmup, scene.iterations, processor, stop), late,
                       roughShareOfScale * census.scale);
    scene.survey.converged =
        !census.isBlank() && wrong <= mostRoughShare * std::max(ordered, latticeSide * latticeSide);
    if (scene.survey.converged || doublings == mostDoublings) return;
    setAutoIterations(scene, std::min(2 * scene.iterations, maxIterations));
  }
}

std::vector<double> finiteBelow(const Field& lattice, double bound) {
  std::vector<double> values;
  std::ranges::copy_if(lattice.exponents, std::back_inserter(values),
                       [&](float value) { return std::isfinite(value) && value < bound; });
  std::ranges::sort(values);
  return values;
}

double valueAtShare(const std::vector<double>& sorted, double share) {
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))];
}

double suitableLevel(const Scene& scene, const Field& lattice, const Census& census) {
  const std::vector<double> all = finiteBelow(lattice, HUGE_VAL);
  if (all.empty()) return levelOf({});
  if (scene.show == Show::Period) return 0.5;
  if (!isSigned(scene.show)) return valueAtShare(all, 1.0 / 3);
  if (isFlow(scene) && scene.show == Show::Exponent) return census.chaosScale / 3;
  if (census.ordered < leastOrderedShare * census.finite) return valueAtShare(all, 1.0 / 5);
  return valueAtShare(finiteBelow(lattice, 0), matterShare);
}

double suitableDensity(const Scene& scene, const Field& lattice) {
  const std::vector<double> matter = finiteBelow(lattice, levelOf(scene));
  if (matter.empty()) return densityOf({});
  return std::min(usualThickness / std::min(2.0, levelOf(scene) - valueAtShare(matter, 0.5)), maxDensity);
}

/// The eye goes to the sides that have the least matter, from which it sees furthest in. It stays in front,
/// so that the flat picture is not mirrored.
Vector3 suitableEye(const Scene& scene, const Field& lattice) {
  Vector3 lean;
  for (int index = 0; const float value : lattice.exponents) {
    const double middle = (latticeSide - 1) / 2.0;
    const int row = index / latticeSide % latticeSide;
    if (value < std::max(0.0, levelOf(scene)))
      lean = lean + Vector3{index % latticeSide - middle, middle - row};
    ++index;
  }
  // A view from below is odd, so it needs a good reason.
  const double clearLean = 0.02 * latticeSide * static_cast<double>(lattice.exponents.size());
  return {lean.x > 0 ? -usualEye.x : usualEye.x, lean.y > clearLean ? -usualEye.y : usualEye.y, usualEye.z};
}

}  // namespace

Scene surveyedVolume(Scene scene, const Crew& processor, const std::stop_token& stop) {
  SurveyMark& mark = scene.survey;
  VolumeView& volume = scene.volume;
  if (isFlow(scene) && (scene.timeStep == 0 || mark.timeStep)) chooseVolumeTimeStep(scene, processor, stop);
  if (mark.iterations) chooseVolumeIterations(scene, processor, stop);

  const Field lattice = latticeOf(scene, scene.warmup, scene.iterations, processor, stop);
  const Census census(lattice, summedDuration(scene));
  if (mark.range && scene.show != Show::Period && scene.show != Show::Dimension) {
    const bool anyScale = isFlow(scene) || systemOf(scene).variables() > 1 || scene.show != Show::Exponent;
    setExposure(scene, scene.show == Show::Error ? Census(lattice, INFINITY).exposureAtAnyScale()
                       : anyScale                ? census.exposureAtAnyScale()
                                                 : census.exposure(0));
  }
  if (mark.quantiles) measureQuantiles(scene.palette, lattice, summedDuration(scene));

  mark.level = mark.level || !volume.level;
  mark.density = mark.density || !volume.density;
  mark.eye = mark.eye || !volume.eye;
  if (mark.level)
    volume.level = std::clamp(roundedToDigits(suitableLevel(scene, lattice, census), 2), -maxLevel, maxLevel);
  if (mark.density) volume.density = roundedToDigits(suitableDensity(scene, lattice), 2);
  if (mark.eye) volume.eye = VolumeBox(scene).pointAt(suitableEye(scene, lattice));
  mark.view = viewStamp(scene);
  return scene;
}

}  // namespace lyapunov
