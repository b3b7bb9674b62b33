#pragma once

#include <map>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// A scene's numbers along its one range.
struct CurveValues {
  Scene scene;
  NumberName axis;
  Range range;
  std::vector<double> at;  ///< The centres of equal parts of the range, from its start.
  /// A value for each of those. Exponents are in bits, and whatever escapes is +inf.
  std::map<Show, std::vector<double>> channels;
  /// The bifurcation diagram, if it was asked for: the values that the first variable takes at each.
  std::vector<std::vector<double>> settled;
};

}  // namespace lyapunov
