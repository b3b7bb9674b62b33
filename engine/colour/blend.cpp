#include "engine/colour/blend.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/base/geometric.hpp"
#include "engine/colour/colour_spaces.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/colour/stops.hpp"

namespace lyapunov {
namespace {

/// An exponential curve starts 5.5 times as steep as a linear one. This much more contrast follows it.
constexpr double exponentialContrast = 4;

Rgb faded(Rgb from, Rgb to, double share) {
  return nearestRgb(lightOf(mix(oklabOf(from), oklabOf(to), share)));
}

/// Stays between the ends, whatever the rounding, so that valid settings remain valid.
double slid(double from, double to, double share) {
  return std::clamp(from + (to - from) * share, std::min(from, to), std::max(from, to));
}

/// A size of exponent shrinks by a steady factor in a zoom, unless it is 0 at one end.
double slidSize(double from, double to, double share) {
  return std::min(from, to) > 1e-30 ? geometricBlend(from, to, share) : slid(from, to, share);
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

/// The same for two that differ only in their stops, so that the result still cycles and is equalised.
Gradient fadedStops(Gradient from, const Gradient& to, double share) {
  const StopCurve first(from);
  const StopCurve last(to);
  Gradient stops;
  for (int index = 0; index < maxGradientColours; ++index) {
    const double place = static_cast<double>(index) / (maxGradientColours - 1);
    stops.colours.push_back(
        nearestRgb(lightOf(mix(oklabOfLight(first.at(from.reverse ? 1 - place : place)),
                               oklabOfLight(last.at(to.reverse ? 1 - place : place)), share))));
  }
  takeColours(from, stops);
  return from;
}

void slideEqualising(Gradient& from, Gradient& to, double share) {
  const double equalise =
      slid(from.usesQuantiles() ? from.equalise : 0, to.usesQuantiles() ? to.equalise : 0, share);
  if (from.quantiles.empty() && to.quantiles.empty()) return;
  from.equalise = to.equalise = equalise;
  if (from.quantiles.empty()) from.quantiles = to.quantiles;
  if (to.quantiles.empty()) to.quantiles = from.quantiles;
  if (from.quantiles.size() != to.quantiles.size()) return;
  for (std::size_t index = 0; index < from.quantiles.size(); ++index)
    from.quantiles[index] = slidSize(from.quantiles[index], to.quantiles[index], share);
  std::ranges::sort(from.quantiles);  // Rounding may have swapped near neighbours.
  to.quantiles = from.quantiles;
}

/// Whether it has no seam, and would get one if its colours began again.
bool cannotWrap(const Gradient& gradient) {
  return !gradient.mirror && gradient.colours.front() != gradient.colours.back() &&
         gradient.repeat + (gradient.offset - std::floor(gradient.offset)) <= 1;
}

/// The same colour at each place, in one pass through many stops.
Gradient unrolled(Gradient gradient) {
  if (!gradient.cycles()) return gradient;
  Gradient passes{.repeat = std::exchange(gradient.repeat, 1),
                  .offset = std::exchange(gradient.offset, 0),
                  .mirror = gradient.mirror};
  takeColours(passes, gradient);
  const Colourer source({.order = passes, .chaos = passes});
  Gradient stops;
  for (int index = 0; index < maxGradientColours; ++index)
    stops.colours.push_back(source.colourOf(-static_cast<float>(index) / (maxGradientColours - 1)));
  takeColours(gradient, stops);
  return gradient;
}

Gradient blendGradients(Gradient from, Gradient to, double share) {
  from.range = to.range = geometricBlend(from.range, to.range, share);
  from.contrast = to.contrast = geometricBlend(from.contrast, to.contrast, share);
  if (!from.cycles()) from.mirror = to.mirror;
  if (!to.cycles()) to.mirror = from.mirror;
  // A seam is asked for only by cycling the very gradient that has it.
  const bool sameEnds =
      from.colours.front() == to.colours.front() && from.colours.back() == to.colours.back();
  if (!sameEnds && (cannotWrap(from) || cannotWrap(to)) &&
      (from.repeat != to.repeat || from.offset != to.offset)) {
    from = unrolled(from);
    to = unrolled(to);
    from.mirror = to.mirror = false;
  }
  from.repeat = to.repeat = geometricBlend(from.repeat, to.repeat, share);
  from.offset = to.offset = slid(from.offset, to.offset, share);
  slideEqualising(from, to, share);
  if (from.curve != to.curve || from.mirror != to.mirror || from.quantiles != to.quantiles)
    return resampledFade(from, to, share);
  if (from.stepped != to.stepped || from.colours.size() != to.colours.size() ||
      from.positions != to.positions || from.reverse != to.reverse) {
    return from.cycles() || from.equalise > 0 ? fadedStops(from, to, share) : resampledFade(from, to, share);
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
          .plusInfinity = faded(from.plusInfinity, to.plusInfinity, share),
          .neutral = slidSize(from.neutral, to.neutral, share),
          .neutralColour = faded((from.neutral > 0 ? from : to).neutralColour,
                                 (to.neutral > 0 ? to : from).neutralColour, share)};
}

Palette cycledNearest(Palette palette, const Palette& other) {
  const auto cycle = [](double& offset, double near) {
    constexpr double rounding = 1e-9;
    offset += std::round(near - offset);
    if (std::abs(offset - near) < rounding) offset = near;
  };
  cycle(palette.order.offset, other.order.offset);
  cycle(palette.chaos.offset, other.chaos.offset);
  return palette;
}

}  // namespace lyapunov
