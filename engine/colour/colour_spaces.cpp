#include "engine/colour/colour_spaces.hpp"

#include <algorithm>

namespace lyapunov {
namespace {

using ColourMatrix = std::array<std::array<double, 3>, 3>;

// Oklab's definition: light to cone responses, and their cube roots to Lab; and the inverse of each.
constexpr ColourMatrix lightToCones{{{0.4122214708, 0.5363325363, 0.0514459929},
                                     {0.2119034982, 0.6806995451, 0.1073969566},
                                     {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr ColourMatrix rootsToLab{{{0.2104542553, 0.7936177850, -0.0040720468},
                                   {1.9779984951, -2.4285922050, 0.4505937099},
                                   {0.0259040371, 0.7827717662, -0.8086757660}}};
constexpr ColourMatrix labToRoots{
    {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}};
constexpr ColourMatrix conesToLight{{{4.0767416621, -3.3077115913, 0.2309699292},
                                     {-1.2684380046, 2.6097574011, -0.3413193965},
                                     {-0.0041960863, -0.7034186147, 1.7076147010}}};

std::array<double, 3> transformed(const ColourMatrix& matrix, const std::array<double, 3>& vector) {
  const auto row = [&](int index) {
    return matrix[index][0] * vector[0] + matrix[index][1] * vector[1] + matrix[index][2] * vector[2];
  };
  return {row(0), row(1), row(2)};
}

/// For values from 0 to 1. Newton's steps fall towards the root from above until rounding stops them.
constexpr double nthRoot(double value, int degree) {
  if (value == 0) return 0;
  for (double root = 1;;) {
    double power = 1;
    for (int factor = 1; factor < degree; ++factor) power *= root;
    const double next = ((degree - 1) * root + value / power) / degree;
    if (next >= root) return root;
    root = next;
  }
}

constexpr double srgbCurve(double value) {
  if (value <= 0.04045) return value / 12.92;
  const double base = (value + 0.055) / 1.055;
  return base * base * nthRoot(base * base, 5);  // base^2.4
}

/// The light of each 8-bit level, moved up by `offset` levels.
constexpr std::array<double, 256> lightOfLevels(double offset) {
  std::array<double, 256> light{};
  for (int level = 0; level < 256; ++level) light[level] = srgbCurve(std::min(1.0, (level + offset) / 255));
  return light;
}

}  // namespace

double decodeSrgb(double value) { return srgbCurve(value); }

Light lightOf(Rgb colour) {
  static constexpr auto light = lightOfLevels(0);
  return {light[colour.red], light[colour.green], light[colour.blue]};
}

Light lightOf(const Oklab& colour) {
  auto cones = transformed(labToRoots, colour);
  for (double& cone : cones) cone *= cone * cone;
  Light light = transformed(conesToLight, cones);
  for (double& channel : light) channel = std::clamp(channel, 0.0, 1.0);
  return light;
}

Oklab oklabOf(Rgb colour) { return oklabOfLight(lightOf(colour)); }

Oklab oklabOfLight(const Light& light) {
  auto cones = transformed(lightToCones, light);
  for (double& cone : cones) cone = nthRoot(cone, 3);
  return transformed(rootsToLab, cones);
}

Rgb nearestRgb(const Light& light) {
  static constexpr auto upperEdges = lightOfLevels(0.5);
  const auto level = [](double channel) {
    return static_cast<std::uint8_t>(std::lower_bound(upperEdges.begin(), upperEdges.end() - 1, channel) -
                                     upperEdges.begin());
  };
  return {level(light[0]), level(light[1]), level(light[2])};
}

Oklab mix(const Oklab& from, const Oklab& to, double share) {
  const auto along = [&](int axis) { return from[axis] + (to[axis] - from[axis]) * share; };
  return {along(0), along(1), along(2)};
}

}  // namespace lyapunov
