#pragma once

#include <map>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/numerics/job.hpp"
#include "engine/scene/right_side.hpp"

namespace lyapunov {

/// A rough outline of a flow's orbit, by a method that chooses its own steps and that stiffness does not
/// shorten. So it sees far past what the kernels' fixed step can reach. A pattern changes the rate at
/// each of those steps, so over many of them the flow follows the mean of its right sides.
class StiffOrbit {
 public:
  /// Of a scene with a time step, and its job in f64.
  StiffOrbit(const Scene& scene, const Job& job, Rates point, std::stop_token stop);

  /// False once the orbit has blown up or used its allowance of steps.
  bool advance();

  double time() const { return place_[side_.timeIndex()]; }
  std::span<const double> state() const { return std::span(place_).first(side_.timeIndex()); }
  /// The greatest size that any variable has had.
  double largest() const { return largest_; }
  /// The rate at which volumes shrank at the last step's start.
  double damping() const { return damping_; }

 private:
  using Vector = std::vector<double>;

  /// Time counts as the last variable.
  Vector velocityAt(RightSide::Place place) const;
  std::vector<Vector> jacobian(const Vector& velocity) const;
  /// Takes the step if it is accurate enough, and sets the length of the next try.
  bool tryStep(const Vector& velocity, const std::vector<Vector>& slopes);

  RightSide side_;
  RightSide::Place place_;
  std::map<double, double> shares_;  ///< Of the steps, for each rate.
  std::stop_token stop_;
  double step_;
  double damping_ = 0;
  double largest_ = 0;
  int triesLeft_;
};

/// How many of the scene's time steps a cycle takes, at the quickest of a few points of its view. It is 0 if
/// one of them does not keep swinging. A forcing's cycle counts if it is longer.
double stepsPerCycle(const Scene& scene, const std::stop_token& stop);

/// A part of a slow cycle has steady exponents that are not the orbit's, so a run takes at least so many.
inline constexpr double leastFlowCycles = 4;

/// Throws bad input if they need more than `most` iterations.
void requireCycles(double cycleSteps, std::int64_t most);

}  // namespace lyapunov
