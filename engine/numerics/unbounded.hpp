#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <limits>
#include <numbers>

namespace lyapunov {

/// A Number that neither underflows nor overflows, with libm's functions. It is the reference's own, and
/// shares nothing with the kernels'. Within a wide band about 1 it is simply the Number.
template <class Number>
class Unbounded {
 public:
  /// value * 2^exponent
  Unbounded(Number value = 0, double exponent = 0) : value_(value) {
    const Number size = std::abs(value);
    if ((exponent == 0 && size > 1 / edge && size < edge) || size == 0 || !std::isfinite(size)) return;
    int own = 0;
    value_ = std::frexp(value, &own);
    exponent_ = std::clamp(exponent + own, -extreme, extreme);
    if (std::abs(exponent_) < band) *this = {Exact(), number(), 0};
  }

  /// Rounds only the mantissa.
  static Unbounded of(double value) {
    if (std::abs(value) > 1 / edge && std::abs(value) < edge) return static_cast<Number>(value);
    int exponent = 0;
    const auto mantissa = static_cast<Number>(std::frexp(value, &exponent));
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

  friend bool isfinite(Unbounded a) { return std::isfinite(a.value_); }
  friend Unbounded abs(Unbounded a) { return {Exact(), std::abs(a.value_), a.exponent_}; }
  friend Number log2(Unbounded a) { return std::log2(a.value_) + static_cast<Number>(a.exponent_); }
  friend Unbounded log(Unbounded a) { return std::log(a.value_) + static_cast<Number>(a.exponent_ * ln2); }
  friend Unbounded sin(Unbounded a) { return a.exponent_ < 0 ? a : std::sin(a.number()); }
  friend Unbounded cos(Unbounded a) { return std::cos(a.number()); }
  friend Unbounded tan(Unbounded a) { return a.exponent_ < 0 ? a : std::tan(a.number()); }
  friend Unbounded tanh(Unbounded a) { return a.exponent_ < 0 ? a : std::tanh(a.number()); }
  friend Unbounded floor(Unbounded a) {
    return a.exponent_ > 0 ? a : std::floor(a.exponent_ < 0 ? a.value_ : a.number());
  }

  /// Zero has no sign.
  friend Unbounded atan2(Unbounded y, Unbounded x) {
    const Unbounded ratio = y / x;
    if (x > 0 && ratio.exponent_ < 0) return ratio;
    const double top = (abs(x) < abs(y) ? y : x).exponent_;
    return std::atan2(y == 0 ? Number{0} : y.at(top), x == 0 ? Number{0} : x.at(top));
  }

  friend Unbounded sqrt(Unbounded a) {
    if (a.exponent_ == 0) return std::sqrt(a.value_);
    const double half = std::floor(a.exponent_ / 2);
    return {std::sqrt(a.at(2 * half)), half};
  }

  friend Unbounded exp(Unbounded a) {
    if (!(std::abs(a.number()) > Number{band} / 2)) return std::exp(a.number());
    const long double bits = std::clamp<long double>(a.number() / ln2, -extreme, extreme);
    return {static_cast<Number>(std::exp2(bits - std::floor(bits))), static_cast<double>(std::floor(bits))};
  }

  friend Unbounded pow(Unbounded a, Unbounded b) {
    // Repeated multiplication is many times quicker than libm's long-double pow.
    if (b == 1 || b == 2) return b == 1 ? a : a * a;
    const Number plain = std::pow(a.number(), b.number());
    if (a == 0 || (a.exponent_ == 0 && std::isnormal(plain))) return plain;
    return std::pow(std::copysign(Number{1}, a.value_), b.number()) * exp(b * log(abs(a)));
  }

  /// With the sign of `a`.
  friend Unbounded fmod(Unbounded a, Unbounded b) {
    return abs(a) < abs(b) ? a : Unbounded(std::fmod(a.at(b.exponent_), b.value_), b.exponent_);
  }

 private:
  struct Exact {};
  Unbounded(Exact, Number value, double exponent) : value_(value), exponent_(exponent) {}

  /// The value that goes with another exponent.
  Number at(double exponent) const {
    if (exponent == exponent_) return value_;
    return std::ldexp(value_, static_cast<int>(std::clamp(exponent_ - exponent, -20000.0, 20000.0)));
  }

  /// Products, quotients and differences of two numbers from the band are normal.
  static constexpr int band =
      std::numeric_limits<Number>::max_exponent / 2 - std::numeric_limits<Number>::digits;
  static constexpr Number edge = [] {
    Number power = 1;
    for (int bits = 0; bits < band; ++bits) power *= 2;
    return power;
  }();
  static constexpr double extreme = 1e60;
  static constexpr long double ln2 = std::numbers::ln2_v<long double>;

  Number value_;
  double exponent_ = 0;
};

}  // namespace lyapunov
