#pragma once

#include <optional>
#include <vector>

#include "engine/numerics/reference.hpp"

namespace lyapunov {

/// A job's map, logistic or not, for a TextbookOrbit in float, double or long double.
///
/// A formula is evaluated as it was written, with libm and dual numbers, so only its parsing is shared with
/// the kernels. Where it is undefined, or a value leaves the range of the job's precision, both results are
/// +inf.
class JobMap {
 public:
  explicit JobMap(const Job& job)
      : formula_(job.formula), arguments_(job.arguments), precision_(job.precision) {}

  template <class Number>
  MapStep<Number> operator()(Number x, Number rate) const;

 private:
  std::optional<Formula> formula_;
  std::vector<double> arguments_;
  Precision precision_;
};

}  // namespace lyapunov
