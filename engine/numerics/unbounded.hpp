#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <limits>
#include <numbers>

#include "engine/base/geometric.hpp"
#include "engine/base/maths.hpp"

namespace lyapunov {

/// A Number that neither underflows nor overflows, with the functions of `maths`. It is the reference's own,
/// and shares nothing with the kernels'. Within a wide band about 1 it is simply the Number.
template <class Number>
class Unbounded {
 public:
  /// value * 2^exponent
  Unbounded(Number value = 0, double exponent = 0) : value_(value) {
    const Number size = maths::abs(value);
    if ((exponent == 0 && size > 1 / edge && size < edge) || size == 0 || !maths::isfinite(size)) return;
    int own = 0;
    value_ = maths::frexp(value, &own);
    exponent_ = std::clamp(exponent + own, -extreme, extreme);
    if (maths::abs(exponent_) < band) *this = {Exact(), number(), 0};
  }

  Unbounded(double value) requires std::is_class_v<Number> : Unbounded(Number(value)) {}

  /// Rounds only the mantissa.
  static Unbounded of(double value) {
    if (maths::abs(value) > 1 / edge && maths::abs(value) < edge) return static_cast<Number>(value);
    int exponent = 0;
    const auto mantissa = static_cast<Number>(maths::frexp(value, &exponent));
    return {mantissa, static_cast<double>(exponent)};
  }

  /// As near as a Number comes.
  Number number() const { return at(0); }

  Unbounded operator-() const { return {Exact(), -value_, exponent_}; }
  friend Unbounded operator+(Unbounded a, Unbounded b) {
    const double top = a.value_ == 0   ? b.exponent_
                       : b.value_ == 0 ? a.exponent_
                                       : std::max(a.exponent_, b.exponent_);
    return {a.at(top) + b.at(top), top};
  }
  friend Unbounded operator-(Unbounded a, Unbounded b) { return a + -b; }
  friend Unbounded operator*(Unbounded a, Unbounded b) {
    return {a.value_ * b.value_, a.exponent_ + b.exponent_};
  }
  friend Unbounded operator/(Unbounded a, Unbounded b) {
    return {a.value_ / b.value_, a.exponent_ - b.exponent_};
  }
  friend std::partial_ordering operator<=>(Unbounded a, Unbounded b) {
    return a.exponent_ == b.exponent_ ? a.value_ <=> b.value_ : (a - b).value_ <=> Number{0};
  }
  friend bool operator==(Unbounded a, Unbounded b) { return std::is_eq(a <=> b); }

  friend bool isfinite(Unbounded a) { return maths::isfinite(a.value_); }
  friend Unbounded abs(Unbounded a) { return {Exact(), maths::abs(a.value_), a.exponent_}; }
  /// It is taken at every step and only summed, so a quick one with a double's precision does.
  friend Number log2(Unbounded a) {
    if (std::is_same_v<Number, long double> || !(a.value_ > 0 && isfinite(a)))
      return maths::log2(a.value_) + static_cast<Number>(a.exponent_);
    return static_cast<Number>(binaryLog(static_cast<double>(a.value_))) + static_cast<Number>(a.exponent_);
  }
  friend Unbounded log(Unbounded a) { return maths::log(a.value_) + rounded(a.exponent_ * ln2); }
  friend Unbounded sin(Unbounded a) { return a.exponent_ < 0 ? a : maths::sin(a.number()); }
  friend Unbounded cos(Unbounded a) { return maths::cos(a.number()); }
  friend Unbounded tan(Unbounded a) { return a.exponent_ < 0 ? a : maths::tan(a.number()); }
  friend Unbounded tanh(Unbounded a) { return a.exponent_ < 0 ? a : maths::tanh(a.number()); }
  friend Unbounded floor(Unbounded a) {
    return a.exponent_ > 0 ? a : maths::floor(a.exponent_ < 0 ? a.value_ : a.number());
  }

  /// Zero has no sign.
  friend Unbounded atan2(Unbounded y, Unbounded x) {
    const Unbounded ratio = y / x;
    if (x > 0 && ratio.exponent_ < 0) return ratio;
    const double top = (abs(x) < abs(y) ? y : x).exponent_;
    return maths::atan2(y == 0 ? Number{0} : y.at(top), x == 0 ? Number{0} : x.at(top));
  }

  friend Unbounded sqrt(Unbounded a) {
    if (a.exponent_ == 0) return maths::sqrt(a.value_);
    const double half = maths::floor(a.exponent_ / 2);
    return {maths::sqrt(a.at(2 * half)), half};
  }

  friend Unbounded exp(Unbounded a) {
    if (!(maths::abs(a.number()) > Number{band} / 2)) return maths::exp(a.number());
    const Finer bits = std::clamp<Finer>(a.number() / ln2, -extreme, extreme);
    return {rounded(maths::exp2(bits - maths::floor(bits))), static_cast<double>(maths::floor(bits))};
  }

  friend Unbounded pow(Unbounded a, Unbounded b) {
    // Repeated multiplication is many times quicker than libm's long-double pow.
    if (b == 1 || b == 2) return b == 1 ? a : a * a;
    const Number plain = maths::pow(a.number(), b.number());
    if (a == 0 || (a.exponent_ == 0 && maths::isnormal(plain))) return plain;
    return maths::pow(maths::copysign(Number{1}, a.value_), b.number()) * exp(b * log(abs(a)));
  }

  /// With the sign of `a`.
  friend Unbounded fmod(Unbounded a, Unbounded b) {
    return abs(a) < abs(b) ? a : Unbounded(maths::fmod(a.at(b.exponent_), b.value_), b.exponent_);
  }

 private:
  struct Exact {};
  Unbounded(Exact, Number value, double exponent) : value_(value), exponent_(exponent) {}

  /// The value that goes with another exponent.
  Number at(double exponent) const {
    if (exponent == exponent_) return value_;
    return maths::ldexp(value_, static_cast<int>(std::clamp(exponent_ - exponent, -20000.0, 20000.0)));
  }

  /// Products, quotients and differences of two numbers from the band are normal.
  static constexpr int band =
      std::numeric_limits<Number>::max_exponent / 2 - std::numeric_limits<Number>::digits;
  static constexpr Number edge = [] {
    Number power = 1;
    for (int bits = 0; bits < band; ++bits) power = power * 2;
    return power;
  }();
  static constexpr double extreme = 1e60;
  using Finer = std::conditional_t<std::is_same_v<Number, long double>, long double, DoubleDouble>;
  static constexpr Finer ln2 = std::numbers::ln2_v<Finer>;
  static Number rounded(Finer value) {
    if constexpr (std::is_same_v<Number, Finer>) {
      return value;
    } else {
      return static_cast<Number>(value.high());
    }
  }

  Number value_;
  double exponent_ = 0;
};

}  // namespace lyapunov
