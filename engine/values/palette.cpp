#include "engine/values/palette.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

void validateGradient(std::string_view side, const Gradient& gradient) {
  if (gradient.colours.empty() || gradient.colours.size() > maxGradientColours) {
    throw badSetting("palette", "{} has {} colours; use 1 to {}", side, gradient.colours.size(),
                     maxGradientColours);
  }
  if (!(gradient.range >= minGradientRange && gradient.range <= maxGradientRange)) {
    throw badSetting("range", "{} cannot span {} bits; use a size from {} to {}", side, gradient.range,
                     minGradientRange, maxGradientRange);
  }
  if (!(gradient.contrast >= minContrast && gradient.contrast <= maxContrast)) {
    throw badSetting("contrast", "{} is out of range for {}; use {} to {}", gradient.contrast, side,
                     minContrast, maxContrast);
  }
}

}  // namespace

std::string_view nameOf(Curve curve) { return curve == Curve::Linear ? "linear" : "exponential"; }

Curve parseCurve(std::string_view what, std::string_view text) {
  for (const Curve curve : {Curve::Linear, Curve::Exponential}) {
    if (lowerCase(text) == nameOf(curve)) return curve;
  }
  throw badInput("{}: '{}' is not a curve; use linear or exponential", what, text);
}

void validate(const Palette& palette) {
  validateGradient("order", palette.order);
  validateGradient("chaos", palette.chaos);
}

}  // namespace lyapunov
