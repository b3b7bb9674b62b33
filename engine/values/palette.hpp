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
inline constexpr double minRepeat = 0.01;
inline constexpr double maxRepeat = 100;
inline constexpr double maxOffset = 1e6;
inline constexpr int maxQuantiles = 33;

/// The colours of one sign of exponent.
struct Gradient {
  /// From an exponent of zero outwards, and interpolated in Oklab.
  std::vector<Rgb> colours;
  /// The size of exponent, in bits, that reaches the last colour. Positive for order too.
  double range = 1;
  /// The slope at zero: t becomes c t / (1 + (c - 1) t). Above 1, more colours go to small exponents.
  double contrast = 1;
  Curve curve = Curve::Linear;
  /// Each colour lasts until the next, with no interpolation. Evenly spaced, each of n fills an n-th.
  bool stepped = false;
  /// Where each colour lies, rising from 0 to 1, as tidyPosition gives it. Empty if they are evenly spaced.
  std::vector<double> positions;

  bool reverse = false;
  double repeat = 1;    ///< Passes through the colours, over the whole range.
  double offset = 0;    ///< In whole cycles.
  bool mirror = false;  ///< Every other pass runs backwards, so a cycle is two passes.

  /// How far an exponent's place moves from the curve's to its rank among the quantiles, from 0 to 1.
  double equalise = 0;
  /// Rising sizes of exponent, in bits, with equal shares of a picture between them. With none, it is not yet
  /// equalised.
  std::vector<double> quantiles;

  /// Of a colour, whether or not they are evenly spaced.
  double positionOf(std::size_t index) const;
  bool cycles() const { return repeat != 1 || offset != 0; }
  bool usesQuantiles() const { return equalise > 0 && !quantiles.empty(); }
  /// The size of exponent past which the colour hardly changes.
  double reach() const;

  bool operator==(const Gradient&) const = default;
};

/// Gives each exponent a colour, whatever else is in the picture.
struct Palette {
  Gradient order;  ///< Exponents of zero and below.
  Gradient chaos;
  Rgb minusInfinity;
  Rgb plusInfinity;
  /// Exponents of up to this size, in bits, have the neutral colour. It has faded out at twice that.
  double neutral = 0;
  Rgb neutralColour{0x74, 0x78, 0x82};

  bool isEqualised() const { return order.equalise > 0 || chaos.equalise > 0; }
  bool lacksQuantiles() const { return order.quantiles.empty() && chaos.quantiles.empty(); }

  bool operator==(const Palette&) const = default;
};

/// To six decimals, which keeps the largest palette within the limit of a scene file.
double tidyPosition(double position);

/// Takes another gradient's colours and their spacing, and keeps the way in which exponents find them.
void takeColours(Gradient& gradient, const Gradient& source);
void takeQuantiles(Palette& palette, const Palette& source);

/// Throws bad input, naming the setting, unless the palette can be used.
void validate(const Palette& palette);

}  // namespace lyapunov
