#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "engine/formula/code.hpp"
#include "engine/formula/kernel_language.hpp"

namespace lyapunov::formula {

/// A formula's instructions on single numbers, with the bits that a device which fuses fma gives.
template <class Scalar>
struct OneLane {
  using Real = Scalar;
  using Int = std::uint32_t;
  using Mask = bool;
  static constexpr int WIDE = sizeof(Scalar) == 8 ? 1 : 0;
  using Bits = std::conditional_t<WIDE != 0, std::uint64_t, std::uint32_t>;
  static constexpr int wordShift = 32 * WIDE;
  static constexpr int exponentShift = WIDE != 0 ? 20 : 23;

  static Bits bitsOf(Real x) { return std::bit_cast<Bits>(x); }
  static Real splat(Scalar value) { return value; }
  static Real toReal(Int value) { return static_cast<Real>(value); }
  static Real fma(Real left, Real right, Real addend) { return std::fma(left, right, addend); }
  static Real roundDown(Real x) { return std::floor(x); }

  static Int highBits(Real x, Int mask) { return static_cast<Int>(bitsOf(x) >> wordShift) & mask; }
  static Int raisedLowBits(Real x, Int shift, Int mask) {
    return (static_cast<Int>(bitsOf(x)) << shift) & mask;
  }
  static Real flipBits(Real x, Int word) { return std::bit_cast<Real>(bitsOf(x) ^ Bits{word} << wordShift); }
  static Int magnitudeOf(Real x) { return highBits(x, 0x7fffffffU); }
  static Int exponentIn(Int magnitude) { return magnitude >> exponentShift; }
  static Real withMagnitude(Real x, Int magnitude) {
    return flipBits(x, highBits(x, ~Int{0} << exponentShift) ^ magnitude);
  }

  static Mask isEqual(Real left, Real right) { return left == right; }
  static Mask isLess(Real left, Real right) { return left < right; }
  static Mask isBelow(Int value, Int limit) { return value < limit; }
  static Mask both(Mask left, Mask right) { return left && right; }
  static Mask opposite(Mask mask) { return !mask; }
  static Real pick(Mask mask, Real yes, Real no) { return mask ? yes : no; }

  struct Block {
    Real* registers;
  };

  // clang-format off
#include "kernels/format.h"
#include "kernels/logarithm.h"
#include "kernels/functions.h"
#include "kernels/execute.h"
#include "kernels/unbounded.h"
#include "kernels/unbounded_execute.h"
  // clang-format on
};

}  // namespace lyapunov::formula
