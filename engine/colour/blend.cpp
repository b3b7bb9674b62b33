#include "engine/colour/blend.hpp"

#include <algorithm>
#include <limits>

#include "engine/base/geometric.hpp"
#include "engine/colour/colour_spaces.hpp"
#include "engine/colour/colourer.hpp"

namespace lyapunov {
namespace {

/// An exponential curve starts 5.5 times as steep as a linear one. This much more contrast follows it.
constexpr double exponentialContrast = 4;

Rgb faded(Rgb from, Rgb to, double share) {
  return nearestRgb(lightOf(mix(oklabOf(from), oklabOf(to), share)));
}

/// Two gradients of different build, over the same range, as one smooth gradient of many colours.
Gradient resampledFade(const Gradient& from, const Gradient& to, double share) {
  const Colourer source({.order = from, .chaos = to});
  const bool linear = from.curve == Curve::Linear && to.curve == Curve::Linear;
  Gradient result{.range = from.range,
                  .contrast = std::min(maxContrast, from.contrast * (linear ? 1 : exponentialContrast))};
  for (int index = 0; index < maxGradientColours; ++index) {
    const double t = static_cast<double>(index) / (maxGradientColours - 1);
    const double size =
        t == 1 ? std::numeric_limits<float>::max() : result.range * t / (t + result.contrast * (1 - t));
    const float exponent = std::max(static_cast<float>(size), std::numeric_limits<float>::min());
    result.colours.push_back(faded(source.colourOf(-exponent), source.colourOf(exponent), share));
  }
  return result;
}

Gradient blendGradients(Gradient from, Gradient to, double share) {
  from.range = to.range = geometricBlend(from.range, to.range, share);
  from.contrast = to.contrast = geometricBlend(from.contrast, to.contrast, share);
  if (from.curve != to.curve || from.stepped != to.stepped || from.colours.size() != to.colours.size()) {
    return resampledFade(from, to, share);
  }
  for (std::size_t index = 0; index < from.colours.size(); ++index) {
    from.colours[index] = faded(from.colours[index], to.colours[index], share);
  }
  return from;
}

}  // namespace

Palette blend(const Palette& from, const Palette& to, double share) {
  if (share <= 0) return from;
  if (share >= 1) return to;
  return {.order = blendGradients(from.order, to.order, share),
          .chaos = blendGradients(from.chaos, to.chaos, share),
          .minusInfinity = faded(from.minusInfinity, to.minusInfinity, share),
          .plusInfinity = faded(from.plusInfinity, to.plusInfinity, share)};
}

}  // namespace lyapunov
