#include "engine/formats/diagram.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/maths.hpp"

namespace lyapunov {
namespace {

/// An orbit spread evenly over the height shows as a light grey.
constexpr double evenDarkness = 0.4;
/// A print has no more greys than this, and a file with more is twice as large.
constexpr double inkLevels = 31;

/// Blends each value with those `stride` before and after it, in rows or columns of `length`.
void spreadInk(std::vector<float>& density, std::size_t stride, std::size_t length) {
  const std::vector<float> sharp = density;
  for (std::size_t at = 0; at < sharp.size(); ++at) {
    const std::size_t place = at / stride % length;
    density[at] =
        (2 * sharp[at] + sharp[place > 0 ? at - stride : at] + sharp[place + 1 < length ? at + stride : at]) /
        4;
  }
}

}  // namespace

Range settledRange(std::span<const std::vector<double>> settled) {
  // No tick's label could be placed on a wider range.
  constexpr double largest = 1e300;
  double least = largest;
  double most = -largest;
  for (const std::vector<double>& values : settled) {
    for (const double value : values) {
      least = std::min(least, std::max(value, -largest));
      most = std::max(most, std::min(value, largest));
    }
  }
  if (least > most) return {0, 1};
  const double size = std::max(std::abs(least), std::abs(most));
  // Values that differ only by rounding, or that have all died out, make one level line.
  const bool level = most - least <= std::max(1e-12 * size, 1e-100);
  const double margin = level ? 1e-3 * std::max(size, 1.0) : 0.04 * (most - least);
  return {least - margin, most + margin};
}

std::vector<std::uint8_t> diagramInk(std::span<const std::vector<double>> settled, Range values, Size size,
                                     bool bold) {
  const auto width = static_cast<std::size_t>(size.width);
  const auto height = static_cast<std::size_t>(size.height);
  std::vector<float> density(width * height);
  for (std::size_t column = 0; column < width; ++column) {
    // The orbits whose parts of the range lie under this column, or the one that its centre lies under.
    const bool many = settled.size() >= width;
    const std::size_t first = (2 * column + (many ? 0 : 1)) * settled.size() / (2 * width);
    const std::size_t count = many ? (column + 1) * settled.size() / width - first : 1;
    for (const std::vector<double>& orbit : settled.subspan(first, count)) {
      for (const double value : orbit) {
        const double row = (values.to - value) / values.span() * size.height;
        if (row >= 0 && row < size.height)
          density[static_cast<std::size_t>(row) * width + column] +=
              static_cast<float>(height) / static_cast<float>(count * orbit.size());
      }
    }
  }
  if (bold) {
    spreadInk(density, 1, width);
    spreadInk(density, width, height);
  }
  std::vector<std::uint8_t> ink(density.size());
  std::ranges::transform(density, ink.begin(), [](double dense) {
    return static_cast<std::uint8_t>(std::round(inkLevels * -maths::expm1(-evenDarkness * dense)) * 255 /
                                     inkLevels);
  });
  return ink;
}

}  // namespace lyapunov
