#pragma once

#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// Whether the scene is a flow that leaves its time step to the survey.
bool followsTimeStep(const Scene& scene);

/// What a survey chose at one place in a film.
struct Station {
  std::int64_t iterations = 0;
  std::int64_t warmup = 0;
  Exposure exposure;
  bool converged = true;
  std::vector<double> orderQuantiles, chaosQuantiles;
  double timeStep = 0;  ///< A flow's.

  static Station of(const Scene& scene);
  /// The scene as its survey left it.
  Scene given(Scene scene) const;
};

struct FilmSurvey {
  std::vector<Station> keyframes;
  /// Evenly spaced along each leg, its ends included. A leg that was not surveyed has none.
  std::vector<std::vector<Station>> legs;
};

/// The counts and colours along a leg. They move geometrically from one keyframe's to the other's, and
/// depart from that as the leg's stations depart from their own ends. So a keyframe with fixed numbers is met
/// exactly, by a difference from the survey that grows along the leg.
class Metering {
 public:
  Metering() = default;
  explicit Metering(const std::vector<Station>& stations);

  /// A time step that follows the view is the shorter of those at the stations on both sides, and counts that
  /// follow it grow to cover the same time.
  void setCounts(Scene& scene, const Scene& from, const Scene& to, double share) const;
  /// This sets the mark too, so it comes last.
  void setColours(Scene& scene, const Scene& from, const Scene& to, double share) const;
  /// Whether the stations on both sides have.
  bool converged(double share) const;

 private:
  /// The logarithms of the departures.
  std::vector<double> iterations_, warmup_, order_, chaos_;
  std::vector<double> timeSteps_;
  std::vector<std::int64_t> summedSteps_;
  Exposure mostExposure_;  ///< Of any station, and at least 1.
  std::vector<bool> converged_;
};

}  // namespace lyapunov
