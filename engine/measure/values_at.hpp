#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/render/crew.hpp"

namespace lyapunov {

struct MeasureOptions {
  bool cycleExit = true;
  std::stop_token stop;  ///< A stop throws an interruption.
  /// Called from any thread, one call at a time. `done` rises from 0 to 1.
  std::function<void(double done)> progress;
};

/// What a surveyed scene shows at any points, from the kernels that draw it, without rounding to floats. A
/// point gives the values of `scene.axes.a` and `scene.axes.b`; the view and the size play no part. Throws
/// bad input for a coordinate that is not finite, or if the crew lacks the processor, which alone keeps
/// doubles.
std::vector<double> valuesAt(Scene scene, std::span<const Rates> points, const Crew& crew,
                             const MeasureOptions& options = {});

}  // namespace lyapunov
