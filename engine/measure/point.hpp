#pragma once

#include <stop_token>
#include <vector>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// What one orbit comes to.
struct PointFindings {
  /// The largest first, in bits per step or unit of time. All +inf if it escapes.
  std::vector<double> exponents;
  std::vector<double> errors;  ///< Each one's standard error.
  int period = 0;
  bool atRest = false;  ///< A flow at an equilibrium, whose period counts as 1.

  bool escaped() const { return exponents.front() == INFINITY; }
};

/// Throws bad input if the scene's orbits depend on a range, naming one that still needs a value.
void requirePoint(const Scene& scene);

/// Surveys a valid scene for a few orbits, which can afford more than a picture. Iterations that follow the
/// view become at least so many, and a flow's time step shorter.
Scene surveyedAtLength(Scene scene, std::int64_t iterations, const Crew& processor,
                       const std::stop_token& stop = {});
/// requirePoint, and then that, with iterations enough for about three digits.
Scene surveyedPoint(const Scene& scene, const Crew& processor, const std::stop_token& stop = {});

/// Of a valid scene with no axes in use, in the full precision of its arithmetic.
PointFindings studyPoint(Scene scene, const Crew& crew, bool cycleExit = true,
                         const std::stop_token& stop = {});

/// Kaplan and Yorke's.
double dimensionOf(const Scene& scene, const PointFindings& findings);

/// The variables at the warmup's end and after each step, for `count` steps in all or until the orbit
/// escapes.
std::vector<std::vector<double>> orbitAfterWarmup(Scene scene, Rates point, int count,
                                                  const std::stop_token& stop = {});

}  // namespace lyapunov
