#pragma once

#include <compare>
#include <limits>
#include <numbers>

namespace lyapunov {

/// A number of about 104 bits, as the sum of two doubles. It has a double's range, and past 2^996 or near
/// underflow only a double's precision. It takes no fma, so it is as quick on any processor.
class DoubleDouble {
 public:
  constexpr DoubleDouble(double value = 0) : high_(value) {}
  /// `low` is no larger than `high`.
  constexpr DoubleDouble(double high, double low) : high_(high) {
    if (!isFinite(low) || low == 0) return;  // The error of an infinite result is NaN, and -0 + 0 is 0.
    high_ += low;
    if (isFinite(high_)) low_ = low - (high_ - high);
  }

  constexpr double high() const { return high_; }
  constexpr double low() const { return low_; }
  /// The nearest.
  constexpr explicit operator double() const { return high_; }

  constexpr DoubleDouble operator-() const { return {-high_, -low_}; }
  friend constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const double highs = a.high_ + b.high_;
    const double lows = a.low_ + b.low_;
    const DoubleDouble most(highs, errorOfSum(a.high_, b.high_, highs) + lows);
    return {most.high_, most.low_ + errorOfSum(a.low_, b.low_, lows)};
  }
  friend constexpr DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }
  friend constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const double product = a.high_ * b.high_;
    return {product, errorOfProduct(a.high_, b.high_, product) + (a.high_ * b.low_ + a.low_ * b.high_)};
  }
  friend constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double quotient = a.high_ / b.high_;
    return {quotient, (a - b * quotient).high_ / b.high_};
  }
  constexpr DoubleDouble& operator+=(DoubleDouble other) { return *this = *this + other; }

  friend constexpr std::partial_ordering operator<=>(DoubleDouble a, DoubleDouble b) {
    return a.high_ == b.high_ ? a.low_ <=> b.low_ : a.high_ <=> b.high_;
  }
  friend constexpr bool operator==(DoubleDouble a, DoubleDouble b) = default;

 private:
  static constexpr bool isFinite(double x) { return __builtin_isfinite(x) != 0; }

  /// Knuth's, exact.
  static constexpr double errorOfSum(double a, double b, double sum) {
    const double taken = sum - a;
    return (a - (sum - taken)) + (b - taken);
  }

  /// Dekker's, exact: products of halves of 26 bits need no rounding.
  static constexpr double errorOfProduct(double a, double b, double product) {
    const auto upperHalf = [](double x) {
      const double spread = x * (0x1p27 + 1);
      return spread - (spread - x);
    };
    const double topA = upperHalf(a);
    const double topB = upperHalf(b);
    return ((topA * topB - product) + topA * (b - topB) + (a - topA) * topB) + (a - topA) * (b - topB);
  }

  double high_;
  double low_ = 0;
};

}  // namespace lyapunov

template <>
struct std::numeric_limits<lyapunov::DoubleDouble> : std::numeric_limits<double> {
  static constexpr int digits = 104;
};

template <>
inline constexpr lyapunov::DoubleDouble std::numbers::ln2_v<lyapunov::DoubleDouble>{0x1.62e42fefa39efp-1,
                                                                                    0x1.abc9e3b39803fp-56};
template <>
inline constexpr lyapunov::DoubleDouble std::numbers::log2e_v<lyapunov::DoubleDouble>{0x1.71547652b82fep+0,
                                                                                      0x1.777d0ffda0d24p-56};
