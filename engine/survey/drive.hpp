#pragma once

#include <cmath>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// How a flow depends on t.
struct Drive {
  double shortestPeriod = HUGE_VAL;
  double longestPeriod = 0;
  /// After this time the right side repeats itself all over the view. It is 0 if there is none.
  double commonPeriod = 0;
  /// Of the slowest term whose angle grows evenly with t, where in the view that is quickest. Or 0.
  double slowCycle = 0;
  bool jumps = false;

  /// Whether it has periods, and no step keeps time with them all.
  bool lacksCommonPeriod() const { return longestPeriod > 0 && commonPeriod == 0; }

  /// The step, or one a little shorter that divides the common period. With any other, a steep forcing is
  /// met at new phases in each cycle, and an orbit never quite returns.
  double stepInTime(double timeStep) const;
};

Drive driveOf(const Scene& scene);

}  // namespace lyapunov
