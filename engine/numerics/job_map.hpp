#pragma once

#include "engine/numerics/job.hpp"
#include "engine/numerics/unbounded.hpp"

namespace lyapunov {

template <class Number>
struct MapStep {
  Unbounded<Number> next;
  Unbounded<Number> slope;
};

/// The step of a job that is no system, in float, double or Wide. What overflows the job's precision,
/// or is undefined, is +inf.
class JobMap {
 public:
  explicit JobMap(const Job& job) : definition_(job.definition), precision_(job.precision) {}

  template <class Number>
  MapStep<Number> operator()(Unbounded<Number> x, Unbounded<Number> rate) const;

 private:
  std::shared_ptr<const formula::System> definition_;
  Precision precision_;
};

}  // namespace lyapunov
