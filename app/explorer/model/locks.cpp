#include "app/explorer/model/locks.hpp"

#include <algorithm>

#include "engine/colour/named_palettes.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov::explorer {
namespace {

bool sameColours(const Palette& first, const Palette& second) {
  return first.order.colours == second.order.colours && first.chaos.colours == second.chaos.colours;
}

Exposure exposureAgainst(const Palette& palette, const Palette& own) {
  return {std::min(1.0, palette.order.range / own.order.range),
          std::min(1.0, palette.chaos.range / own.chaos.range)};
}

/// A locked range has no record of its exposure, so that is judged against the palette that it came from.
Exposure exposureOf(const Scene& scene, const Palette& lastFollowed) {
  if (scene.survey.range) return scene.survey.exposure;
  if (sameColours(scene.palette, lastFollowed)) return exposureAgainst(scene.palette, lastFollowed);
  for (const NamedPalette& named : namedPalettes()) {
    if (sameColours(scene.palette, named.palette)) return exposureAgainst(scene.palette, named.palette);
  }
  return fittedExposure(scene.palette);
}

Scene withRangeFollowing(Scene scene, const Palette& lastFollowed) {
  const Exposure exposure = exposureOf(scene, lastFollowed);
  followRange(scene, true);
  scene.survey.exposure = exposure;
  return scene;
}

}  // namespace

void lockIterations(Explorer& explorer, bool locked) {
  Scene scene = explorer.scene();
  followIterations(scene, !locked);
  // A count in the millions would hold up the picture until the survey had finished.
  constexpr std::int64_t mostMeanwhile = 256 * leastAutoIterations;
  if (!locked && scene.iterations > mostMeanwhile) setAutoIterations(scene, mostMeanwhile);
  explorer.attempt([&] { explorer.go(scene); });
}

void lockExposure(Explorer& explorer, bool locked) {
  Scene scene = locked ? explorer.scene() : withRangeFollowing(explorer.scene(), explorer.lastFollowed());
  if (locked) followRange(scene, false);
  explorer.attempt([&] { explorer.go(scene); });
}

Scene keepingExposure(Scene scene, const std::function<Scene(Scene)>& recolour, const Palette& lastFollowed) {
  if (scene.survey.range) return recolour(scene);
  scene.survey.exposure = exposureOf(scene, lastFollowed);
  scene.survey.range = true;
  scene = recolour(scene);
  followRange(scene, false);
  return scene;
}

void choosePalette(Explorer& explorer, const Palette& palette) {
  const auto recolour = [&](Scene scene) {
    setPalette(scene, palette);
    return scene;
  };
  explorer.attempt(
      [&] { explorer.go(keepingExposure(explorer.scene(), recolour, explorer.lastFollowed())); });
}

Scene exposedForHome(const Explorer& explorer, Scene scene) {
  if (scene.survey.range) return scene;
  const Scene& opened = explorer.opened();
  const Palette& own = explorer.lastFollowed();
  const bool known = opened.view == explorer.home.view;
  if (known && opened.survey.range && needsSurvey(opened)) return withRangeFollowing(scene, own);
  scene.palette =
      reexposed(scene.palette, exposureOf(scene, own), known ? exposureOf(opened, own) : Exposure{});
  return scene;
}

Scene withDefaultsFollowing(Scene scene) {
  const Scene usual;
  if (scene.iterations == usual.iterations && scene.warmup == usual.warmup) followIterations(scene, true);
  if (std::ranges::any_of(namedPalettes(), [&](const NamedPalette& named) {
        return named.palette.order.range == scene.palette.order.range &&
               named.palette.chaos.range == scene.palette.chaos.range &&
               sameColours(named.palette, scene.palette);
      })) {
    followRange(scene, true);
  }
  return scene;
}

}  // namespace lyapunov::explorer
