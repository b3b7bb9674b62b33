#pragma once

#include "engine/values/palette.hpp"

namespace lyapunov {

/// The palette a share of the way from one to another: `from` itself at 0 and `to` at 1. Ranges and
/// contrasts move geometrically, and colours fade in Oklab.
Palette blend(const Palette& from, const Palette& to, double share);

/// The same colours, with each offset moved by whole cycles to the nearest to the other's.
Palette cycledNearest(Palette palette, const Palette& other);

}  // namespace lyapunov
