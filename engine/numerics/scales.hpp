#pragma once

#include <array>
#include <span>

#include "engine/numerics/launch.hpp"

namespace lyapunov {

/// One value for each row or column of a strip.
using StripValues = std::array<double, STRIP>;

/// A row's or a column's share in the fast form: for each letter, its factor of r and of 1/2 - r/4.
struct LetterFactors {
  std::array<StripValues, LETTERS> rates;
  std::array<StripValues, LETTERS> offsets;
};

/// Follows s(n) = sqrt(r(n) * s(n+1)) back over `letters`, from the `scale` after the last to that before the
/// first. Unless `coefficients` is null, it gets s(n+1) * offset(n) for each.
void stepScaleBack(std::span<const int> letters, const LetterFactors& factors, StripValues& scale,
                   StripValues* coefficients);

}  // namespace lyapunov
