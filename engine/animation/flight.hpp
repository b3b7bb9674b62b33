#pragma once

#include <array>
#include <stop_token>
#include <vector>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// The camera's way through a volume along one leg, with the same bits on any machine. The target moves
/// straight, and the eye swings round it the shorter way, plus any change of `turn`.
class Flight {
 public:
  /// Throws bad input unless both are volumes that can blend.
  Flight(const Scene& from, const Scene& to);

  /// About the radians through which things move in the picture.
  double length() const;
  /// Gives a scene, whose view is already that share along, its third range and its camera.
  void place(Scene& scene, double share) const;
  /// As ViewPath::join.
  void join(double pace, Flight& next, double nextPace);

 private:
  enum Part { TargetX, TargetY, TargetZ, Azimuth, Elevation, LogDistance, LogFov, Parts };
  using Attitude = std::array<double, Parts>;

  static Attitude attitudeOf(const Scene& scene, double nearAzimuth);

  std::array<Attitude, 2> ends_;
  std::array<Attitude, 2> velocities_{};  ///< For each unit of share.
  std::array<Range, 2> depths_;
};

/// Surveys those of a film's keyframes that are volumes, and fixes what is chosen: a flight is planned from
/// their cameras, and counts that changed from frame to frame would shimmer. `processor` is as `surveyed`
/// takes it.
void settleVolumes(std::vector<Scene>& keyframes, const Crew& processor, const std::stop_token& stop = {});

}  // namespace lyapunov
