#pragma once

#include "engine/scene/survey_mark.hpp"
#include "engine/values/field.hpp"

namespace lyapunov {

/// How large a probe's finite exponents are. Each scale is a median size in bits, or 0 if nothing has one.
struct Census {
  /// A neutral orbit's exponent falls as 1 / duration for ever, so only larger ones count as *resolved*.
  Census(const Field& field, double duration);

  int finite = 0;
  int resolved = 0;
  int ordered = 0;  ///< Of the resolved.
  double scale = 0;
  /// Those of the two signs lean on the whole's, the more the fewer their pixels.
  double orderScale = 0;
  double chaosScale = 0;
  double brightShare = 0;  ///< Of the finite exponents, those that palettes show well as they are.

  /// Whether the view has hardly anything to measure, because it is neutral or deeper than the probe sees.
  bool isBlank() const { return resolved * 100 < finite; }
  /// Whether the median of all finite exponents is bright.
  bool isBright() const { return brightShare >= 0.5; }
  /// A bright view's is 1, unless it is `released` from that, by a share up to 1.
  Exposure exposure(double released) const;
  /// It widens the ranges too, for numbers that can be of any size.
  Exposure exposureAtAnyScale() const;
};

/// Gives both gradients the quantiles of a probe's resolved exponents.
void measureQuantiles(Palette& palette, const Field& field, double duration);

struct Disagreement {
  int ordered = 0;  ///< In either field.
  int wrong = 0;    ///< Of those.
};

/// Counts the pixels that differ by more than `tolerance` bits.
Disagreement disagreementOf(const Field& shorter, const Field& longer, double tolerance);
/// Here `ordered` counts the pixels that have a period.
Disagreement disagreementOfPeriods(const Field& shorter, const Field& longer);

}  // namespace lyapunov
