#pragma once

#include <array>
#include <optional>

#include "engine/scene/view.hpp"

namespace lyapunov {

/// A change of view: the pans along A and B in spans, the logarithms of the factors by which those spans
/// grow, and the turn and the lean in degrees.
using Drift = std::array<double, 6>;
enum DriftPart { PanA, PanB, GrowA, GrowB, Turn, Lean };

/// A view by its centres and spans, which keep their digits at any depth.
struct Pose {
  Rates centre;
  Rates span;
  double rotation = 0;
  double skew = 0;
  bool swapAxes = false;

  static Pose of(const View& view);
  View view() const;
  Pose drifted(const Drift& drift) const;
  /// How far from the centre some rates are shown, in the frame's widths or heights: 0.5 is its edge.
  double offsetOf(Rates rates, Size size) const;
  /// How many times as wide as another it is, by the mean of its axes.
  double zoomTo(const Pose& other) const;
};

/// How far a drift moves the frame's pixels, as their root mean square. A zoom by e on the centre gives 1,
/// and a pan by the width of a wide frame about 3.
double apparentLength(const Drift& drift, Size size, bool swapAxes);

/// The direct way between two poses whose spans have the same signs. Spans change geometrically and angles
/// evenly, about the point that both show at the same place in the frame.
class Dolly {
 public:
  Dolly(const Pose& from, const Pose& to, Size size);

  const Pose& end(int which) const { return ends_.at(which); }
  Pose at(double share) const;
  /// The drift for each unit of share, at end 0 or 1.
  Drift velocity(int which) const;

 private:
  std::array<Pose, 2> ends_;
  Size size_;
  Rates growth_;  ///< The logarithm of each axis's wide span over its narrow one.
  /// The still point of a turning view, in pixels right of the centre and below it.
  std::optional<std::array<double, 2>> pivot_;
};

}  // namespace lyapunov
