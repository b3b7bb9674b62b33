#include "engine/measure/elongation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/maths.hpp"
#include "engine/base/median.hpp"

namespace lyapunov {
namespace {

/// A Gaussian of 1.5 pixels. It leaves a hundredth of the squared slope of chaos's grain, and its own slope
/// is the same in all directions to a part in a thousand.
constexpr double smoothingPixels = 1.5;
constexpr int smoothingReach = 6;
using Taps = std::array<double, 2 * smoothingReach + 1>;

/// A tone that changes by less than this per pixel, on average, shows nothing.
constexpr double faintestSlope = 1e-6;

struct Plane {
  Size size;
  std::vector<double> values;
};

/// From -1 to 1, and ±1/2 at the median size of an exponent, so that neither poles nor depth count.
Plane tonesOf(const Field& field) {
  std::vector<float> sizes;
  for (const float exponent : field.exponents) {
    if (std::isfinite(exponent) && exponent != 0) sizes.push_back(std::abs(exponent));
  }
  const double scale = sizes.empty() ? 1 : medianOf(sizes);
  Plane tones{field.size};
  for (const float exponent : field.exponents) {
    tones.values.push_back(std::copysign(1 - scale / (std::abs(exponent) + scale), exponent));
  }
  return tones;
}

/// Filters the rows, leaves out their ends, and makes them columns.
Plane filteredAndTransposed(const Plane& plane, const Taps& taps) {
  Plane result{{plane.size.height, plane.size.width - 2 * smoothingReach}};
  for (int column = 0; column < result.size.height; ++column) {
    for (int row = 0; row < plane.size.height; ++row) {
      const double* value = &plane.values[static_cast<std::size_t>(row) * plane.size.width + column];
      double sum = 0;
      for (const double tap : taps) sum += tap * *value++;
      result.values.push_back(sum);
    }
  }
  return result;
}

}  // namespace

Elongation elongationOf(const Field& field) {
  if (std::min(field.size.width, field.size.height) <= 2 * smoothingReach) return {};
  Taps bell{};
  Taps slope{};
  for (int offset = -smoothingReach; offset <= smoothingReach; ++offset) {
    bell[offset + smoothingReach] = maths::exp(-offset * offset / (2 * smoothingPixels * smoothingPixels));
    slope[offset + smoothingReach] = offset * bell[offset + smoothingReach];
  }
  const Plane tones = tonesOf(field);
  const Plane right = filteredAndTransposed(filteredAndTransposed(tones, slope), bell);
  const Plane down = filteredAndTransposed(filteredAndTransposed(tones, bell), slope);

  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (std::size_t at = 0; at < right.values.size(); ++at) {
    xx += right.values[at] * right.values[at];
    xy += right.values[at] * down.values[at];
    yy += down.values[at] * down.values[at];
  }
  const double energy = xx + yy;
  if (energy < faintestSlope * faintestSlope * static_cast<double>(right.size.pixels())) return {};
  const double gap = maths::hypot(xx - yy, 2 * xy);
  const double angle = maths::atan2(2 * xy, xx - yy) / 2;
  Elongation found{std::sqrt((energy + gap) / std::max(energy - gap, energy * 1e-12)), maths::cos(angle),
                   maths::sin(angle)};

  double weighted = 0;
  double even = 0;
  for (int row = 0, at = 0; row < right.size.height; ++row) {
    for (int column = 0; column < right.size.width; ++column, ++at) {
      const double distance = std::abs((column + 0.5 - right.size.width / 2.0) * found.acrossX +
                                       (row + 0.5 - right.size.height / 2.0) * found.acrossY);
      weighted += distance * (right.values[at] * right.values[at] + down.values[at] * down.values[at]);
      even += distance;
    }
  }
  found.spread = weighted / energy / (even / static_cast<double>(right.size.pixels()));
  found.detail = std::sqrt(energy / static_cast<double>(right.size.pixels()));
  return found;
}

}  // namespace lyapunov
