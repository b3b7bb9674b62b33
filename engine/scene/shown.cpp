#include "engine/scene/shown.hpp"

#include <algorithm>
#include <utility>

#include "engine/colour/size_palettes.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov {

void setShow(Scene& scene, Show show) {
  const Show before = std::exchange(scene.show, show);
  if (before == show || (isSigned(before) && isSigned(show))) return;
  scene.survey.exposure = {};
  setPalette(scene, show == Show::Period ? periodPalette()
                    : isSigned(show)     ? defaultPalette()
                                         : namedPalette("viridis"));
  if (scene.survey.range || show == Show::Error) followRange(scene, true);
}

Palette suitedToShown(const Scene& scene, const Palette& palette) {
  if (isSigned(scene.show) || std::ranges::count(namedPalettes(), palette, &NamedPalette::palette) == 0)
    return palette;
  if (scene.show == Show::Period) return risingPalette(palette, periodsWithOwnColour, 1);
  if (scene.show == Show::Dimension)
    return risingPalette(palette, static_cast<double>(syntaxOf(scene).variables.size()), 1);
  // The survey brings the median error to 0.5, which these put half-way through the colours.
  return risingPalette(palette, 2, 3);
}

}  // namespace lyapunov
