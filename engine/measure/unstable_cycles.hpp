#pragma once

#include <optional>
#include <stop_token>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// Orbits that soon repeat exactly, yet have a positive exponent. It is then their cycle's, and not that of
/// the orbits around them.
struct UnstableCycles {
  struct Start {
    std::string variable;
    double value;
  };

  int examined = 0;
  int found = 0;
  /// With it none of those found is on such a cycle, and most stay finite.
  std::optional<Start> remedy;
  bool triedStarts = false;  ///< Not if every start is an axis.
};

/// Follows up to 96 of a valid scene's samples, evenly spread, for their first steps in f64. A scene with no
/// axis in use has one orbit. A stop throws an interruption.
UnstableCycles findUnstableCycles(const Scene& scene, const std::stop_token& stop = {}, int threads = 1);

}  // namespace lyapunov
