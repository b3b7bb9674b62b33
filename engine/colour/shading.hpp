#pragma once

#include <cstddef>

namespace lyapunov {

/// A scene's lighting, in the numbers that `shade` works with. Vectors have x to the right and y upwards.
struct Shading {
  float depthPerBit;  ///< Takes an exponent to a depth of order, which is 1 in the middle of the palette.
  float steepness;    ///< The relief, times the pixels along the picture's shorter side.
  float lightX, lightY;
  float lightCos, lightSin;      ///< Of the light's height.
  float halfwayCos, halfwaySin;  ///< Of the tilt that mirrors the light into the eye.
  float gloss, metal;

  bool operator==(const Shading&) const = default;
};

/// Exponents with those next to each. A NaN is a neighbour that is not known.
struct Neighbourhoods {
  const float* centre;
  const float* left;
  const float* right;
  const float* above;
  const float* below;
};

/// Each array that `shade` takes has room for a multiple of this many numbers.
inline constexpr std::size_t shadingLanes = 16;

/// Gives each sample a `gain` for its colour, and a highlight from 0 to 1. They are exactly 1 and 0 in chaos,
/// at the infinities and on level ground. There are `samples` along a pixel. Nothing fuses, so every machine
/// gives the same bits.
void shade(const Shading& light, int samples, const Neighbourhoods& exponents, std::size_t count, float* gain,
           float* highlight);

}  // namespace lyapunov
