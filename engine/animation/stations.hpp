#pragma once

#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// What a survey chose at one place in a film.
struct Station {
  std::int64_t iterations = 0;
  std::int64_t warmup = 0;
  Exposure exposure;
  bool converged = true;
  std::vector<double> orderQuantiles, chaosQuantiles;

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

  void setCounts(Scene& scene, const Scene& from, const Scene& to, double share) const;
  /// This sets the mark too, so it comes last.
  void setColours(Scene& scene, const Scene& from, const Scene& to, double share) const;
  /// Whether the stations on both sides have.
  bool converged(double share) const;

 private:
  /// The logarithms of the departures.
  std::vector<double> iterations_, warmup_, order_, chaos_;
  std::vector<bool> converged_;
};

}  // namespace lyapunov
