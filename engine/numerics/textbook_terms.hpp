#pragma once

#include <span>
#include <vector>

#include "engine/formula/system.hpp"
#include "engine/numerics/unbounded.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// A value and its derivative. The value is NaN where it is undefined.
template <class Number>
struct Dual {
  Number value = 0;
  Number slope = 0;

  /// A function of this, with the given value and derivative. What is flat stays flat, however steep the
  /// function.
  Dual through(Number result, Number derivative) const {
    return {result, slope == 0 ? slope : derivative * slope};
  }
};

/// What a step reads beside its variables.
template <class Number>
struct StepInputs {
  Rates point;
  Unbounded<Number> rate;
  Number step = 0;  ///< Its number, and a part of one within a flow's.
};

/// Evaluates a system's terms as they were written, with `maths` and dual numbers, so only their parsing is
/// shared with the kernels. If `bounded`, one that overflows the precision is undefined.
template <class Number>
void evaluateTerms(const formula::System& system, Precision precision, bool bounded,
                   const StepInputs<Number>& inputs, std::span<const Dual<Unbounded<Number>>> variables,
                   std::vector<Dual<Unbounded<Number>>>& terms);

template <class Number>
bool fitsPrecision(Unbounded<Number> value, Precision precision) {
  return maths::abs(value.number()) <= (precision == Precision::F64 ? std::numeric_limits<double>::max()
                                                                    : std::numeric_limits<float>::max());
}

}  // namespace lyapunov
