#pragma once

#include "engine/values/palette.hpp"

// Palettes for numbers that are never negative. Those above zero take the chaos side.
namespace lyapunov {

inline constexpr int periodsWithOwnColour = 16;

/// A colour for each short period, and one each for all longer ones, for none and for escape.
Palette periodPalette();

/// A palette's colours of order, running from zero up to `range`.
Palette risingPalette(const Palette& palette, double range, double contrast);

}  // namespace lyapunov
