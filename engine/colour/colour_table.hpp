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

  bool cycles;
  bool mirror;
  float repeat;
  float phase;  ///< The offset in passes, within one cycle.

  float equalise;
  int intervals;  ///< Between quantiles. 0 if it is not equalised.
  std::array<float, maxQuantiles - 1> starts;
  std::array<float, maxQuantiles - 1> slopes;  ///< 1 / width

  std::int32_t firstNeutral;  ///< Where the fade out of the neutral band begins.
};

/// A palette sampled so finely that neighbouring entries are a small part of an 8-bit level apart.
struct ColourTable {
  static constexpr std::int32_t minusInfinityPosition = 0;
  static constexpr std::int32_t plusInfinityPosition = positionsPerEntry;
  /// Steps in each fade out of the neutral band.
  static constexpr int neutralSteps = 1024;

  explicit ColourTable(const Palette& palette);

  /// Red, green, blue and alpha, in linear light and in 8-bit sRGB. Every position has an entry after its
  /// own.
  std::vector<std::array<float, 4>> light;
  std::vector<std::array<std::uint8_t, 4>> levels;
  float neutralPerBit = 0;  ///< 0 if there is no neutral band.
  GradientPlacement order;
  GradientPlacement chaos;
};

}  // namespace lyapunov
