#pragma once

#include <string_view>
#include <vector>

#include "engine/values/rgb.hpp"

namespace lyapunov {

/// How u = |exponent| / range becomes a position t from 0 to 1 along a gradient.
enum class Curve {
  Linear,       ///< t = min(u, 1)
  Exponential,  ///< t = 1 - 256^-u, which is Fractint's rule when the range is 8 bits.
};

std::string_view nameOf(Curve curve);
/// Ignores case. `what` begins an error's message.
Curve parseCurve(std::string_view what, std::string_view text);

inline constexpr int maxGradientColours = 1024;
inline constexpr double minGradientRange = 1e-6;
inline constexpr double maxGradientRange = 1e6;
inline constexpr double minContrast = 0.01;
inline constexpr double maxContrast = 100;

/// The colours of one sign of exponent.
struct Gradient {
  /// Evenly spaced, from an exponent of zero outwards, and interpolated in Oklab.
  std::vector<Rgb> colours;
  /// The size of exponent, in bits, that reaches the last colour. Positive for order too.
  double range = 1;
  /// The slope at zero: t becomes c t / (1 + (c - 1) t). Above 1, more colours go to small exponents.
  double contrast = 1;
  Curve curve = Curve::Linear;
  /// Each of n colours fills an n-th of the gradient, with no interpolation.
  bool stepped = false;

  bool operator==(const Gradient&) const = default;
};

/// Gives each exponent a colour, whatever else is in the picture.
struct Palette {
  Gradient order;  ///< Exponents of zero and below.
  Gradient chaos;
  Rgb minusInfinity;
  Rgb plusInfinity;

  bool operator==(const Palette&) const = default;
};

/// Throws bad input, naming the setting, unless the palette can be used.
void validate(const Palette& palette);

}  // namespace lyapunov
