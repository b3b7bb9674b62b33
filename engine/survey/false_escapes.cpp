#include "engine/survey/false_escapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/survey/probes.hpp"
#include "engine/survey/stiff_orbit.hpp"

namespace lyapunov {
namespace {

constexpr int checkedEscapes = 3;
/// A true escape's time moves by less than this share when the step is shortened.
constexpr double mostEscapeDrift = 0.1;
/// Runge-Kutta turns a decay into growth if its rate times the step is over this.
constexpr double stableDecay = 2.785;

/// When the orbit escapes, or `until` if it does not.
double escapeTime(const Job& job, Rates point, double until, const std::stop_token& stop) {
  SystemOrbit<double> orbit(job, point, 0);
  const auto time = [&] { return static_cast<double>(orbit.steps()) * job.definition->timeStep; };
  while (!orbit.escaped() && time() < until) {
    if (stop.stop_requested()) throw interruption();
    orbit.advance();
  }
  return time();
}

/// The longest step that the orbit's damping allows, if the orbit has stopped growing well after `escape`. A
/// spike can need one so short that every step tried escapes at the same time.
double stableStep(const Scene& scene, const Job& job, Rates point, double escape,
                  const std::stop_token& stop) {
  const double half = 4 * escape;
  std::array<double, 2> peaks{};
  double damping = 0;
  for (StiffOrbit orbit(scene, job, point, stop); orbit.time() < 2 * half;) {
    if (!orbit.advance()) return HUGE_VAL;
    damping = std::max(damping, orbit.damping());
    double& peak = peaks[orbit.time() < half ? 0 : 1];
    for (const double value : orbit.state()) peak = std::max(peak, std::abs(value));
  }
  return peaks[1] < 1.5 * peaks[0] ? stableDecay / damping : HUGE_VAL;
}

}  // namespace

double stepAgainstFalseEscapes(const Scene& scene, const Crew& processor, const std::stop_token& stop) {
  const Probes probes(scene, Show::Period, processor, stop);
  const Job job = probes.jobFor(0, scene.iterations, Probes::Coarse);
  const Field field = probes.draw(0, scene.iterations, Probes::Coarse);
  std::vector<Rates> points;
  for (int pixel = 0; pixel < field.size.pixels(); ++pixel) {
    if (field.exponents[pixel] == INFINITY)
      points.push_back(job.grid.atPixel(pixel % field.size.width, pixel / field.size.width));
  }
  if (points.empty()) return scene.timeStep;

  // A true escape comes at a time of its own. An unstable step throws the orbit out after so many steps
  // instead.
  const auto escapeWith = [&](int shortening, Rates point, double until) {
    Scene finer = scene;
    finer.timeStep /= shortening;
    return escapeTime(makeJob(finer), point, until, stop);
  };
  int unconfirmed = 0;
  for (int check = 0; check < checkedEscapes; ++check) {
    const Rates point = points[check * (points.size() - 1) / (checkedEscapes - 1)];
    const double time = escapeWith(1, point, static_cast<double>(scene.iterations) * scene.timeStep);
    const auto drifts = [&](int shortening) {
      return std::abs(escapeWith(shortening, point, 2 * time) / time - 1) > mostEscapeDrift;
    };
    if (time < 200 * scene.timeStep && (drifts(4) || drifts(16))) return scene.timeStep / 2;
    if (const double stable = stableStep(scene, job, point, time, stop); stable < scene.timeStep)
      return std::min(stable, scene.timeStep / 2);
    // After a chaotic transient the time is chance, and one orbit says little.
    unconfirmed += escapeWith(8, point, 4 * time) >= 4 * time ? 1 : 0;
  }
  return unconfirmed >= checkedEscapes ? scene.timeStep / 2 : scene.timeStep;
}

}  // namespace lyapunov
