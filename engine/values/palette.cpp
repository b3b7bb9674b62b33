#include "engine/values/palette.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

bool risesWithin(const std::vector<double>& values, double most) {
  return std::ranges::all_of(values, [&](double value) { return value >= 0 && value <= most; }) &&
         std::ranges::is_sorted(values);
}

void validateLists(std::string_view side, const Gradient& gradient) {
  if (!gradient.positions.empty() && gradient.positions.size() != gradient.colours.size()) {
    throw badSetting("palette", "{} has {} colours and {} positions; give one for each", side,
                     gradient.colours.size(), gradient.positions.size());
  }
  if (!risesWithin(gradient.positions, 1))
    throw badSetting("palette", "the positions of {} must rise, from 0 to 1 at most", side);
  if (gradient.quantiles.size() == 1 || gradient.quantiles.size() > maxQuantiles ||
      !risesWithin(gradient.quantiles, maxGradientRange)) {
    throw badSetting("palette", "the quantiles of {} must be 2 to {} rising sizes, from 0 to {} at most",
                     side, maxQuantiles, maxGradientRange);
  }
}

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
  requireWithin("repeat", gradient.repeat, minRepeat, maxRepeat);
  requireWithin("offset", gradient.offset, -maxOffset, maxOffset);
  requireWithin("equalise", gradient.equalise, 0, 1);
  validateLists(side, gradient);
}

}  // namespace

std::string_view nameOf(Curve curve) { return curve == Curve::Linear ? "linear" : "exponential"; }

Curve parseCurve(std::string_view what, std::string_view text) {
  for (const Curve curve : {Curve::Linear, Curve::Exponential}) {
    if (lowerCase(text) == nameOf(curve)) return curve;
  }
  throw badInput("{}: '{}' is not a curve; use linear or exponential", what, text);
}

double Gradient::positionOf(std::size_t index) const {
  if (!positions.empty()) return positions[index];
  const std::size_t steps = stepped ? colours.size() : colours.size() - 1;
  return steps == 0 ? 0 : static_cast<double>(index) / static_cast<double>(steps);
}

double Gradient::reach() const {
  if (!usesQuantiles()) return range;
  return std::max(equalise == 1 ? minGradientRange : range, quantiles.back());
}

double tidyPosition(double position) { return std::round(position * 1e6) / 1e6; }

void takeColours(Gradient& gradient, const Gradient& source) {
  gradient.colours = source.colours;
  gradient.positions = source.positions;
  gradient.stepped = source.stepped;
  gradient.reverse = source.reverse;
}

void takeQuantiles(Palette& palette, const Palette& source) {
  palette.order.quantiles = source.order.quantiles;
  palette.chaos.quantiles = source.chaos.quantiles;
}

void validate(const Palette& palette) {
  requireWithin("neutral", palette.neutral, 0, maxGradientRange);
  validateGradient("order", palette.order);
  validateGradient("chaos", palette.chaos);
}

}  // namespace lyapunov
