#pragma once

#include <array>

#include "engine/values/rgb.hpp"

// These use nothing but + - * and /, so they give the same bits on every machine.
namespace lyapunov {

/// Red, green and blue light with sRGB's primaries, from 0 to 1.
using Light = std::array<double, 3>;

/// Björn Ottosson's perceptual space: lightness from 0 to 1, green to red, and blue to yellow.
using Oklab = std::array<double, 3>;

/// The light of an sRGB channel from 0 to 1.
double decodeSrgb(double value);

Light lightOf(Rgb colour);
/// Clips each channel to sRGB's gamut.
Light lightOf(const Oklab& colour);
Oklab oklabOf(Rgb colour);
Oklab oklabOfLight(const Light& light);
Rgb nearestRgb(const Light& light);

Oklab mix(const Oklab& from, const Oklab& to, double share);

}  // namespace lyapunov
