#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <stop_token>

#include "engine/numerics/job_map.hpp"

// The definition, as a textbook would write it. It shares nothing with the kernels, which it judges.
namespace lyapunov {

/// One orbit, step by step, in numbers that do not underflow.
template <class Number>
class TextbookOrbit {
 public:
  /// `rates` must outlive the orbit.
  TextbookOrbit(const Job& job, std::span<const double> rates, std::int64_t warmup)
      : map_(job), rates_(rates), warmup_(warmup), x_(Unbounded<Number>::of(job.x0)) {}

  void advance() {
    const auto [next, slope] = map_(x_, Unbounded<Number>(static_cast<Number>(rates_[letter_])));
    if (!decided() && (steps_ >= warmup_ || !isfinite(x_))) {
      sum_ += log2(abs(slope));
      leastSlope_ = std::min(leastSlope_, maths::abs(slope.number()));
    }
    x_ = next;
    ++steps_;
    if (++letter_ == rates_.size()) letter_ = 0;
  }

  Number x() const { return x_.number(); }
  /// The size of the smallest summed slope.
  Number leastSlope() const { return leastSlope_; }
  std::int64_t steps() const { return steps_; }
  /// Whether the exponent is infinite, which no further step changes.
  bool decided() const { return !maths::isfinite(sum_); }
  /// In bits per step, once a step has been summed or the exponent is decided.
  Number exponent() const {
    return decided() ? sum_ : sum_ / static_cast<Number>(static_cast<double>(steps_ - warmup_));
  }

 private:
  JobMap map_;
  std::span<const double> rates_;
  std::int64_t warmup_;
  Unbounded<Number> x_;
  Number leastSlope_ = std::numeric_limits<Number>::infinity();
  Number sum_ = 0;
  std::int64_t steps_ = 0;
  std::size_t letter_ = 0;
};

/// The job's exponent at a point, in Wide numbers. `nudge` scales every rate, to show what rounding can do.
double referenceExponent(const Job& job, Rates point, double nudge = 1, const std::stop_token& stop = {});

/// The job's exponent at a point in the job's own precision.
double textbookExponent(const Job& job, Rates point, const std::stop_token& stop = {});

/// The size of the reference orbit's smallest summed slope. In all three, a stop throws an interruption.
double leastSummedSlope(const Job& job, Rates point, const std::stop_token& stop = {});

}  // namespace lyapunov
