#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/values/palette.hpp"

namespace lyapunov {

/// A position in a colour table is an entry's index, with this many bits of a fraction below it.
inline constexpr int positionFractionBits = 8;
inline constexpr std::int32_t positionsPerEntry = 1 << positionFractionBits;

/// How the exponents of one sign find their positions.
struct GradientPlacement {
  bool exponential;
  float perBit;  ///< 1 / range
  float contrast;
  float length;       ///< Positions in the whole gradient.
  std::int32_t last;  ///< The greatest offset from `first`.
  std::int32_t keep;  ///< A mask on the offset. A stepped gradient drops the fraction.
  std::int32_t first;
};

/// A palette sampled so finely that neighbouring entries are a small part of an 8-bit level apart.
struct ColourTable {
  static constexpr std::int32_t minusInfinityPosition = 0;
  static constexpr std::int32_t plusInfinityPosition = positionsPerEntry;

  explicit ColourTable(const Palette& palette);

  /// Red, green, blue and alpha, in linear light and in 8-bit sRGB. Every position has an entry after its
  /// own.
  std::vector<std::array<float, 4>> light;
  std::vector<std::array<std::uint8_t, 4>> levels;
  GradientPlacement order;
  GradientPlacement chaos;
};

}  // namespace lyapunov
