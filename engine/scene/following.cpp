#include "engine/scene/following.hpp"

#include <algorithm>

#include "engine/scene/settings.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {

std::uint64_t viewStamp(const Scene& scene) {
  static const Scene standard;
  std::uint64_t stamp = 0xcbf29ce484222325;  // FNV-1a, since std::hash differs between libraries.
  for (const Setting& setting : sceneSettings()) {
    if (!setting.details.surveyed || setting.in(scene) == setting.in(standard)) continue;
    for (const unsigned char byte : setting.key + "=" + textOf(setting.in(scene)) + ";") {
      stamp = (stamp ^ byte) * 0x100000001b3;
    }
  }
  return sumsWholeCycles(scene) ? ~stamp : stamp;
}

bool sumsWholeCycles(const Scene& scene) {
  return scene.lighting.isOn() && scene.survey.warmup && scene.iterations > leastAutoIterations;
}

bool needsSurvey(const Scene& scene) {
  if (scene.survey.quantiles && scene.palette.lacksQuantiles()) return true;
  const VolumeView& volume = scene.volume;
  if (!(volume.level && volume.density && volume.eye) && isVolume(scene)) return true;
  return (scene.survey.any() && scene.survey.view != viewStamp(scene)) ||
         (scene.timeStep == 0 && isFlow(scene));
}

Scene following(Scene scene) {
  followIterations(scene, true);
  followRange(scene, true);
  scene.survey.quantiles = scene.palette.isEqualised();
  scene.survey.view = viewStamp(scene);
  return scene;
}

void reframe(Scene& scene, const View& view) {
  const bool chosen = scene.survey.any() && scene.survey.view == viewStamp(scene);
  scene.view = view;
  if (chosen) scene.survey.view = viewStamp(scene);
}

void followIterations(Scene& scene, bool follow) {
  scene.survey.iterations = scene.survey.warmup = follow;
  scene.survey.converged = true;
  if (follow || !scene.survey.any()) scene.survey.view = 0;
}

void followRange(Scene& scene, bool follow) {
  if (!follow || !scene.survey.range)
    scene.survey.exposure = follow ? fittedExposure(scene.palette) : Exposure{};
  scene.survey.range = follow;
  if (follow || !scene.survey.any()) scene.survey.view = 0;
}

void updateEqualising(Scene& scene) {
  Palette& palette = scene.palette;
  if (!palette.isEqualised()) takeQuantiles(palette, {});
  if (palette.lacksQuantiles()) scene.survey.quantiles = palette.isEqualised();
  if (!scene.survey.any()) scene.survey.view = 0;
}

void setAutoIterations(Scene& scene, std::int64_t iterations) {
  // An orbit near the edge of order takes as long to settle as to be measured.
  if (scene.survey.warmup)
    scene.warmup = isVolume(scene)                     ? volumeWarmup(iterations)
                   : iterations <= leastAutoIterations ? defaultWarmup(iterations)
                                                       : iterations / 3;
  while (iterations <= scene.warmup && 2 * iterations <= maxIterations) iterations *= 2;
  scene.iterations = iterations > scene.warmup ? iterations : maxIterations;
}

void setExposure(Scene& scene, Exposure exposure) {
  scene.palette = reexposed(scene.palette, scene.survey.exposure, exposure);
  scene.survey.exposure = exposure;
}

void setPalette(Scene& scene, const Palette& palette) {
  if (fittedExposure(palette) != Exposure{}) followRange(scene, false);
  scene.palette = reexposed(suitedToShown(scene, palette), {}, scene.survey.exposure);
  scene.survey.quantiles = false;
  updateEqualising(scene);
}

Palette ownPalette(const Scene& scene) {
  Palette palette = reexposed(scene.palette, scene.survey.exposure, {});
  if (scene.survey.quantiles) takeQuantiles(palette, {});
  return palette;
}

}  // namespace lyapunov
