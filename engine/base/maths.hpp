#pragma once

#include <cmath>
#include <concepts>
#include <type_traits>

#include "engine/base/double_double.hpp"
#include "engine/platform/machine.hpp"

namespace lyapunov {

/// At least 64 bits, for the references.
using Wide = std::conditional_t<hasWideLongDouble, long double, DoubleDouble>;

}  // namespace lyapunov

// libm's functions with the same bits on every machine, which libm's own are not. Those of a DoubleDouble are
// within 1e-20 of the result. A double's are rounded from them, and so nearly always correctly. A long
// double's are libm's.
namespace lyapunov::maths {

// IEEE 754 fixes the results of these.
using std::abs, std::copysign, std::floor, std::fmod, std::frexp, std::isfinite, std::isnormal, std::ldexp,
    std::sqrt;

inline bool isfinite(DoubleDouble x) { return std::isfinite(x.high()); }
/// In both its parts.
inline bool isnormal(DoubleDouble x) { return std::isnormal(x.high() * 0x1p-53); }
inline DoubleDouble copysign(DoubleDouble x, DoubleDouble sign) {
  return std::signbit(x.high()) == std::signbit(sign.high()) ? x : -x;
}
inline DoubleDouble abs(DoubleDouble x) { return std::signbit(x.high()) ? -x : x; }
DoubleDouble floor(DoubleDouble x);
DoubleDouble fmod(DoubleDouble x, DoubleDouble y);
DoubleDouble frexp(DoubleDouble x, int* exponent);
DoubleDouble ldexp(DoubleDouble x, int exponent);
DoubleDouble sqrt(DoubleDouble x);

#define LYAPUNOV_OF_ONE(name)                                   \
  DoubleDouble name(DoubleDouble x);                            \
  template <std::floating_point Number>                         \
  Number name(Number x) {                                       \
    if constexpr (std::is_same_v<Number, long double>) {        \
      return std::name(x);                                      \
    } else {                                                    \
      return static_cast<Number>(name(DoubleDouble(x)).high()); \
    }                                                           \
  }
#define LYAPUNOV_OF_TWO(name)                                                    \
  DoubleDouble name(DoubleDouble x, DoubleDouble y);                             \
  template <std::floating_point Number>                                          \
  Number name(Number x, std::type_identity_t<Number> y) {                        \
    if constexpr (std::is_same_v<Number, long double>) {                         \
      return std::name(x, y);                                                    \
    } else {                                                                     \
      return static_cast<Number>(name(DoubleDouble(x), DoubleDouble(y)).high()); \
    }                                                                            \
  }

// The first three are NaN past 2^50.
LYAPUNOV_OF_ONE(sin)
LYAPUNOV_OF_ONE(cos)
LYAPUNOV_OF_ONE(tan)
LYAPUNOV_OF_ONE(exp)
LYAPUNOV_OF_ONE(exp2)
LYAPUNOV_OF_ONE(expm1)
LYAPUNOV_OF_ONE(tanh)
LYAPUNOV_OF_ONE(log)
LYAPUNOV_OF_ONE(log2)
LYAPUNOV_OF_ONE(log10)
// Its error grows with the logarithm of its result.
LYAPUNOV_OF_TWO(pow)
// These take finite numbers.
LYAPUNOV_OF_TWO(atan2)
LYAPUNOV_OF_TWO(hypot)

#undef LYAPUNOV_OF_ONE
#undef LYAPUNOV_OF_TWO

}  // namespace lyapunov::maths
