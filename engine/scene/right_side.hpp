#pragma once

#include <random>
#include <vector>

#include "engine/formula/graph.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// A flow's formula, for study away from its orbits.
class RightSide {
 public:
  /// The variables, then the time, the rate and each parameter.
  using Place = std::vector<double>;

  explicit RightSide(const Scene& scene);

  const formula::Syntax& syntax() const { return system_.syntax; }
  /// Where a place holds the time.
  int timeIndex() const { return system_.variables(); }
  int rateIndex() const { return timeIndex() + 1; }
  bool readsState(int term) const { return readsState_[term]; }
  bool readsTime(int term) const { return readsTime_[term]; }

  /// That of a point of the view, with the variables and the time at 0 and the pattern's first rate.
  Place placeAt(Rates point, double depth = 0) const;
  /// One with parameters from the view, and variables of either sign from 0 to about `size`. Every RightSide
  /// of a scene gives the same sequence.
  Place somePlace(double size);
  /// From 0 to 1.
  double someShare();
  /// Each term's value. A comparison has none.
  std::vector<double> termsAt(const Place& place) const;

 private:
  formula::System system_;
  formula::Source rate_;
  View view_;
  Range depth_;
  formula::Graph graph_;
  std::vector<formula::Graph::Id> terms_;
  std::vector<bool> readsState_;
  std::vector<bool> readsTime_;
  std::mt19937 random_;  // Unseeded, so that a scene always gets the same verdict.
};

}  // namespace lyapunov
