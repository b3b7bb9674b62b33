#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <stop_token>

#include "engine/numerics/job.hpp"
#include "engine/values/field.hpp"

// The definition, as a textbook would write it. It shares nothing with the kernels, which it judges.
namespace lyapunov {

template <class Number>
struct MapStep {
  Number next;
  Number slope;
};

struct LogisticMap {
  template <class Number>
  MapStep<Number> operator()(Number x, Number rate) const {
    return {rate * x * (1 - x), rate * (1 - 2 * x)};
  }
};

/// One orbit, step by step.
template <class Number, class Map>
class TextbookOrbit {
 public:
  /// `largest` is where the orbit counts as having overflowed. `rates` must outlive the orbit.
  TextbookOrbit(Map map, std::span<const double> rates, double x0, std::int64_t warmup,
                Number largest = std::numeric_limits<Number>::max())
      : map_(map), rates_(rates), warmup_(warmup), largest_(largest), x_(static_cast<Number>(x0)) {}

  void advance() {
    constexpr Number infinity = std::numeric_limits<Number>::infinity();
    const auto [next, slope] = map_(x_, static_cast<Number>(rates_[letter_]));
    if (std::isfinite(sum_)) {
      if (!(std::abs(x_) <= largest_)) {
        sum_ = infinity;
      } else if (steps_ >= warmup_) {
        sum_ += std::abs(slope) <= largest_ ? std::log2(std::abs(slope)) : infinity;
      }
    }
    x_ = next;
    ++steps_;
    if (++letter_ == rates_.size()) letter_ = 0;
  }

  Number x() const { return x_; }
  std::int64_t steps() const { return steps_; }
  /// Whether the exponent is infinite, which no further step changes.
  bool decided() const { return !std::isfinite(sum_); }
  /// In bits per step, once a step has been summed or the exponent is decided.
  Number exponent() const { return decided() ? sum_ : sum_ / static_cast<Number>(steps_ - warmup_); }

 private:
  Map map_;
  std::span<const double> rates_;
  std::int64_t warmup_;
  Number largest_;
  Number x_;
  Number sum_ = 0;
  std::int64_t steps_ = 0;
  std::size_t letter_ = 0;
};

/// The job's exponent at a point, in long double. `nudge` scales every rate, to show what rounding can do.
double referenceExponent(const Job& job, Rates point, double nudge = 1, const std::stop_token& stop = {});

/// The job's exponent at a point in the job's own precision: the baseline that speed is measured against.
double textbookExponent(const Job& job, Rates point, const std::stop_token& stop = {});

/// The size of the reference orbit's smallest summed slope. In all three, a stop throws an interruption.
double leastSummedSlope(const Job& job, Rates point, const std::stop_token& stop = {});

}  // namespace lyapunov
