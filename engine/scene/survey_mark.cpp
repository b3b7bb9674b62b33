#include "engine/scene/survey_mark.hpp"

#include <algorithm>

#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// The exponent at which order is half-way through the classic palette, in bits.
constexpr double usualMiddle = 5.0 / 13;
/// No palette made for a shallow view has its middle this far below that.
constexpr double fittedShare = 1.0 / 8;

double reexposedRange(double range, double from, double to) {
  if (from == to) return range;
  return std::clamp(roundedToDigits(range / from * to, 12), minGradientRange, maxGradientRange);
}

}  // namespace

Palette reexposed(Palette palette, Exposure from, Exposure to) {
  palette.order.range = reexposedRange(palette.order.range, from.order, to.order);
  palette.chaos.range = reexposedRange(palette.chaos.range, from.chaos, to.chaos);
  return palette;
}

Exposure fittedExposure(const Palette& palette) {
  const double share = roundedToDigits(palette.order.range / (1 + palette.order.contrast) / usualMiddle, 3);
  // Both built-in and Fractint's palettes reach a bit or more.
  if (share >= fittedShare || palette.order.range >= 1) return {};
  return {share, std::min(1.0, roundedToDigits(palette.chaos.range, 3))};
}

}  // namespace lyapunov
