#pragma once

#include <optional>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/numerics/unbounded.hpp"

namespace lyapunov {

template <class Number>
struct MapStep {
  Unbounded<Number> next;
  Unbounded<Number> slope;
};

/// A job's map, logistic or not, in float, double or long double. What overflows the job's precision, or is
/// undefined, is +inf.
///
/// A formula is evaluated as it was written, with libm and dual numbers, so only its parsing is shared with
/// the kernels.
class JobMap {
 public:
  explicit JobMap(const Job& job)
      : formula_(job.formula), arguments_(job.arguments), precision_(job.precision) {}

  template <class Number>
  MapStep<Number> operator()(Unbounded<Number> x, Unbounded<Number> rate) const;

 private:
  std::optional<Formula> formula_;
  std::vector<double> arguments_;
  Precision precision_;
};

}  // namespace lyapunov
