#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "engine/colour/colour_spaces.hpp"
#include "engine/colour/colourer.hpp"

// Colour by its definition, with libm and no tables.
namespace lyapunov::test {

inline double textbookSrgb(double light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

inline Light textbookLight(const Palette& palette, double exponent) {
  if (std::isinf(exponent)) return lightOf(exponent < 0 ? palette.minusInfinity : palette.plusInfinity);
  const Gradient& gradient = exponent > 0 ? palette.chaos : palette.order;
  const double u = std::abs(exponent) / gradient.range;
  const double t = gradient.curve == Curve::Linear ? std::min(u, 1.0) : 1 - std::pow(256.0, -u);
  const std::size_t last = gradient.colours.size() - 1;
  const double along = gradient.contrast * t / (1 + (gradient.contrast - 1) * t) * static_cast<double>(last);
  const auto index = std::min(static_cast<std::size_t>(along), last);
  return lightOf(mix(oklabOf(gradient.colours[index]), oklabOf(gradient.colours[std::min(index + 1, last)]),
                     along - static_cast<double>(index)));
}

/// One row of evenly spaced exponents, ends included.
inline Field ramp(double from, double to, int count) {
  Field field{.size = {count, 1}};
  for (int index = 0; index < count; ++index) {
    field.exponents.push_back(static_cast<float>(from + (to - from) * index / (count - 1)));
  }
  return field;
}

/// From 0 to 1.
inline double channelOf(const Image& image, std::size_t pixel, std::size_t channel) {
  const std::uint8_t* at = &image.bytes[pixel * bytesPerPixel(image.format)];
  if (image.format != PixelFormat::Rgb16) return at[channel] / 255.0;
  std::uint16_t level = 0;
  std::memcpy(&level, at + 2 * channel, sizeof level);
  return level / 65535.0;
}

inline int levelsApart(Rgb one, Rgb other) {
  return std::max(
      {std::abs(one.red - other.red), std::abs(one.green - other.green), std::abs(one.blue - other.blue)});
}

}  // namespace lyapunov::test
