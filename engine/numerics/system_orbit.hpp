#pragma once

#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/numerics/textbook_terms.hpp"

namespace lyapunov {

/// One orbit of a job's system as a textbook would follow it: a step at a time, with Gram-Schmidt after each,
/// in numbers that do not underflow. The job must outlive it.
template <class Number>
class SystemOrbit {
 public:
  /// It carries the first `vectors` tangent vectors, through the warmup too if there are several variables.
  /// `nudge` scales the rates and the point, to show what rounding can do.
  SystemOrbit(const Job& job, Rates point, int vectors, double nudge = 1);

  void advance();

  std::int64_t steps() const { return steps_; }
  bool escaped() const { return escaped_; }
  std::vector<Number> state() const;
  /// As the last step, or else the start, left it.
  Number term(int index) const { return terms_[index].value.number(); }
  /// A flow's derivative of its first variable, at the last step's start.
  Number lastRise() const { return lastRise_; }
  /// The bits that each vector has gained over the summed steps. With all of a flow's, the last is what the
  /// others leave of its divergence.
  const std::vector<Number>& gains() const { return gains_; }

 private:
  using Real = Unbounded<Number>;
  /// The variables, with their slopes along one direction.
  using Point = std::vector<Dual<Real>>;

  Point resultsAt(const Point& point, Number share);
  Point stepped(const Point& from, Real* divergence);
  void startVectors();
  void orthonormalise(bool summed);

  const Job& job_;
  const formula::System& system_;
  std::vector<double> rates_;
  StepInputs<Number> inputs_;
  std::vector<Real> state_;
  std::vector<std::vector<Real>> vectors_;
  std::vector<Number> gains_;
  int firstFlush_;
  std::vector<Dual<Real>> terms_;
  std::int64_t steps_ = 0;
  Number lastRise_ = 0;
  bool escaped_ = false;
};

}  // namespace lyapunov
