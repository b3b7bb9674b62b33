#include "engine/base/maths.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace lyapunov::maths {
namespace {

constexpr DoubleDouble ln2 = std::numbers::ln2_v<DoubleDouble>;
constexpr DoubleDouble log2e = std::numbers::log2e_v<DoubleDouble>;
constexpr DoubleDouble log10e{0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
constexpr std::array halfPiParts{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
constexpr DoubleDouble halfPi{halfPiParts[0], halfPiParts[1]};
constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// 1 / first!, 1 / (first + stride)!, ...
template <std::size_t count>
constexpr auto inverseFactorials(int first, int stride) {
  std::array<DoubleDouble, count> terms;
  DoubleDouble inverse = 1;
  for (int order = 0; DoubleDouble & term : terms) {
    while (order < first) inverse = inverse / ++order;
    term = inverse;
    first += stride;
  }
  return terms;
}

constexpr auto sineTerms = inverseFactorials<11>(1, 2);
constexpr auto cosineTerms = inverseFactorials<11>(0, 2);
constexpr auto growthTerms = inverseFactorials<16>(1, 1);
constexpr auto inverseOdds = [] {
  std::array<DoubleDouble, 15> terms;
  for (int odd = -1; DoubleDouble & term : terms) term = DoubleDouble(1) / (odd += 2);
  return terms;
}();

/// Terms after the first `precise` are below 1e-5 of the sum, so doubles do for them.
template <std::size_t count>
DoubleDouble series(const std::array<DoubleDouble, count>& terms, std::size_t precise, DoubleDouble x) {
  double tail = 0;
  for (std::size_t order = count; order-- > precise;) tail = tail * x.high() + terms[order].high();
  DoubleDouble sum = tail;
  for (std::size_t order = precise; order-- > 0;) sum = sum * x + terms[order];
  return sum;
}

/// sin(x + quarters * pi / 2)
DoubleDouble turnedSine(DoubleDouble x, int quarters) {
  if (!(std::abs(x.high()) <= 0x1p50)) return undefined;
  const double turns = std::floor((x * (1 / halfPi)).high() + 0.5);
  if (turns != 0) {
    for (const double part : halfPiParts) x = x - DoubleDouble(turns) * part;
  }
  const std::int64_t quarter = static_cast<std::int64_t>(turns) + quarters;
  const DoubleDouble square = -(x * x);
  const DoubleDouble size =
      quarter % 2 == 0 ? x * series(sineTerms, 4, square) : series(cosineTerms, 4, square);
  return (quarter & 2) == 0 ? size : -size;
}

/// For |x| up to ln 2 / 2.
DoubleDouble smallExpm1(DoubleDouble x) { return x * series(growthTerms, 5, x); }

/// log(x) = twos * ln 2 + the result, for a finite x above 0.
DoubleDouble logOfMantissa(DoubleDouble x, int& twos) {
  x = frexp(x, &twos);
  if (x < std::numbers::sqrt2 / 2) {
    x = x * 2;
    --twos;
  }
  const DoubleDouble ratio = (x - 1) / (x + 1);
  return 2 * ratio * series(inverseOdds, 3, ratio * ratio);
}

/// For a tangent from 0 to 1.
DoubleDouble smallAngle(DoubleDouble tangent) {
  if (tangent < 1e-30) return tangent;
  for (int halving = 0; halving < 2; ++halving) tangent = tangent / (1 + sqrt(1 + tangent * tangent));
  return 4 * tangent * series(inverseOdds, 3, -(tangent * tangent));
}

DoubleDouble wholePower(DoubleDouble base, int count) {
  DoubleDouble power = 1;
  for (; count > 0; count /= 2, base = base * base) {
    if (count % 2 == 1) power = power * base;
  }
  return power;
}

}  // namespace

DoubleDouble floor(DoubleDouble x) {
  const double whole = std::floor(x.high());
  return {whole, whole == x.high() ? std::floor(x.low()) : 0};
}

DoubleDouble fmod(DoubleDouble x, DoubleDouble y) {
  if (!isfinite(x) || !(abs(y) > 0)) return undefined;
  DoubleDouble rest = abs(x);
  y = abs(y);
  // Each round takes off 40 bits, by a multiple that is surely not too large.
  while (rest >= y) {
    const DoubleDouble unit = ldexp(y, std::max(0, std::ilogb(rest.high()) - std::ilogb(y.high()) - 40));
    rest = rest - unit * std::max(1.0, std::floor(rest.high() / unit.high() * (1 - 0x1p-50)));
  }
  return copysign(rest, x);
}

DoubleDouble frexp(DoubleDouble x, int* exponent) {
  const double mantissa = std::frexp(x.high(), exponent);
  return {mantissa, x.low() == 0 ? 0 : std::ldexp(x.low(), -*exponent)};
}

DoubleDouble ldexp(DoubleDouble x, int exponent) {
  return exponent == 0 ? x : DoubleDouble(std::ldexp(x.high(), exponent), std::ldexp(x.low(), exponent));
}

DoubleDouble sqrt(DoubleDouble x) {
  const double root = std::sqrt(x.high());
  return {root, (x - DoubleDouble(root) * root).high() / (2 * root)};
}

DoubleDouble sin(DoubleDouble x) { return turnedSine(x, 0); }
DoubleDouble cos(DoubleDouble x) { return turnedSine(x, 1); }
DoubleDouble tan(DoubleDouble x) { return sin(x) / cos(x); }

DoubleDouble exp2(DoubleDouble x) {
  if (!(std::abs(x.high()) < 1100)) return x < 0 ? 0 : x.high() * HUGE_VAL;
  const double twos = std::floor(x.high() + 0.5);
  return ldexp(1 + smallExpm1((x - twos) * ln2), static_cast<int>(twos));
}

DoubleDouble exp(DoubleDouble x) { return exp2(x * log2e); }

DoubleDouble expm1(DoubleDouble x) {
  return std::abs(x.high()) < ln2.high() / 2 ? smallExpm1(x) : exp(x) - 1;
}

DoubleDouble tanh(DoubleDouble x) {
  const DoubleDouble decay = expm1(-2 * abs(x));
  return copysign(decay / (decay + 2), x);
}

DoubleDouble log2(DoubleDouble x) {
  if (!(x > 0 && isfinite(x))) return x == 0 ? -HUGE_VAL : x > 0 ? HUGE_VAL : undefined;
  int twos = 0;
  const DoubleDouble rest = logOfMantissa(x, twos);
  return rest * log2e + twos;
}

DoubleDouble log(DoubleDouble x) { return log2(x) * ln2; }
DoubleDouble log10(DoubleDouble x) { return log(x) * log10e; }

DoubleDouble pow(DoubleDouble x, DoubleDouble y) {
  // The C standard fixes these.
  if (x == 0 || !isfinite(x) || !isfinite(y)) return std::pow(x.high(), y.high());
  const bool isWhole = floor(y) == y;
  if (isWhole && y >= 0 && y <= 64) return wholePower(x, static_cast<int>(y.high()));
  if (x < 0 && !isWhole) return undefined;
  const DoubleDouble size = exp2(y * log2(abs(x)));
  return x < 0 && fmod(y, 2) != 0 ? -size : size;
}

DoubleDouble atan2(DoubleDouble x, DoubleDouble y) {
  const DoubleDouble up = abs(x);
  const DoubleDouble across = abs(y);
  const DoubleDouble acute = up == 0       ? up
                             : up < across ? smallAngle(up / across)
                                           : halfPi - smallAngle(across / up);
  return copysign(std::signbit(y.high()) ? 2 * halfPi - acute : acute, x);
}

DoubleDouble hypot(DoubleDouble x, DoubleDouble y) {
  int twos = 0;
  frexp(std::max(abs(x), abs(y)), &twos);
  x = ldexp(x, -twos);
  y = ldexp(y, -twos);
  return ldexp(sqrt(x * x + y * y), twos);
}

}  // namespace lyapunov::maths
