#include "engine/measure/orbit_study.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/measure/point.hpp"
#include "engine/numerics/reference.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t shownSteps = 64;
constexpr std::int64_t stepsBetweenChecks = 1 << 14;
constexpr double secondsBetweenReports = 0.2;
/// Far above rounding, and far below the gaps between the points of a cycle that a plot could show.
constexpr double returnsWithin = 1e-9;

constexpr int tracedSteps = 5000;
/// With more, the drawing would lag behind the pointer.
constexpr int mostUntracedSteps = 20'000;

using StudiedOrbit = TextbookOrbit<double>;

/// A system's first variable and largest exponent, as StudiedOrbit gives a map's.
class LeadingOrbit {
 public:
  LeadingOrbit(const Job& job, Rates point) : job_(job), orbit_(job, point, 1) {}

  void advance() { orbit_.advance(); }
  std::int64_t steps() const { return orbit_.steps(); }
  double x() const { return orbit_.state().front(); }
  bool decided() const { return orbit_.escaped(); }
  double exponent() const {
    if (orbit_.escaped()) return INFINITY;
    return orbit_.gains().front() / static_cast<double>(steps() - job_.warmup) / job_.definition->timeStep;
  }

 private:
  const Job& job_;
  SystemOrbit<double> orbit_;
};

/// A flow's cycle has an exponent of zero, which so many steps find only to within this.
double neutralOver(const Job& job, std::int64_t steps) {
  return job.definition->syntax.flow
             ? formula::neutralBits / (static_cast<double>(steps) * job.definition->timeStep)
             : 0;
}

/// Runs the orbit to the job's end, and reports on the way.
template <class Orbit>
OrbitStudy followed(Orbit& orbit, const Job& job, OrbitStudy study, const std::stop_token& stop,
                    const std::function<void(const OrbitStudy&)>& report) {
  study.firstSteps = {orbit.x()};
  std::deque<double> recent{orbit.x()};
  const auto noted = [&] {
    study.steps = orbit.steps();
    study.lastSteps.assign(recent.begin(), recent.end());
    return study;
  };
  Stopwatch sinceReport;
  for (std::int64_t nextEstimate = job.warmup + 1; !study.finished;) {
    orbit.advance();
    study.finished = orbit.steps() == job.iterations || orbit.decided();
    if (study.firstSteps.size() < shownSteps) study.firstSteps.push_back(orbit.x());
    recent.push_back(orbit.x());
    if (recent.size() > shownSteps) recent.pop_front();
    if (orbit.steps() == nextEstimate || study.finished) {
      study.convergence.push_back({orbit.steps(), orbit.exponent()});
      nextEstimate += 1 + (nextEstimate - job.warmup) / 40;
    }
    if (orbit.steps() % (job.system ? stepsBetweenChecks / 64 : stepsBetweenChecks) != 0) continue;
    if (stop.stop_requested()) throw interruption();
    if (sinceReport.seconds() < secondsBetweenReports) continue;
    report(noted());
    sinceReport = {};
  }
  return noted();
}

/// Looks ahead on a copy of the orbit. A chaotic one may come close once, but does not stay close.
std::optional<int> periodOf(StudiedOrbit orbit, int letters) {
  std::vector<double> ahead(std::size_t{2} * longestPeriod + shownSteps);
  for (double& x : ahead) {
    x = orbit.x();
    orbit.advance();
  }
  const auto near = [](double x, double y) {
    return std::abs(x - y) <= returnsWithin * std::max(1.0, std::abs(x));
  };
  for (int period = letters; period <= longestPeriod; period += letters) {
    if (std::equal(ahead.begin() + period, ahead.end(), ahead.begin(), near)) return period;
  }
  return std::nullopt;
}

}  // namespace

void studyOrbit(const Job& job, Rates point, const std::stop_token& stop,
                const std::function<void(const OrbitStudy&)>& report) {
  const std::vector<double> rates = job.ratesAt(point);
  StudiedOrbit orbit(job, rates, job.warmup);
  OrbitStudy study = followed(orbit, job, {}, stop, report);
  // A zero slope decides λ before the orbit has settled.
  StudiedOrbit settled = orbit;
  while (settled.steps() < std::min<std::int64_t>(job.iterations, stepsBetweenChecks)) settled.advance();
  study.period = periodOf(settled, static_cast<int>(rates.size()));
  report(study);
}

void studySystem(Scene scene, Rates point, const Crew& processor, const std::stop_token& stop,
                 const std::function<void(const OrbitStudy&)>& report) {
  scene.precision = Precision::F64;
  const Job job = makeJob(scene);
  const PointFindings findings = studyPoint(fixedAt(scene, point), processor, true, stop);
  OrbitStudy study{.spectrum = findings.exponents, .neutral = neutralOver(job, job.iterations - job.warmup)};
  if (findings.period > 0) study.period = findings.period;
  LeadingOrbit orbit(job, point);
  report(followed(orbit, job, study, stop, report));
}

Attractor attractorAt(const Job& job, Rates point, const std::stop_token& stop) {
  const int settling = std::clamp(job.warmup, tracedSteps / 2, mostUntracedSteps);
  Attractor attractor{point, std::vector<std::vector<double>>(job.definition->variables())};
  SystemOrbit<double> orbit(job, point, 0);
  while (orbit.steps() < settling + tracedSteps) {
    if (stop.stop_requested()) throw interruption();
    orbit.advance();
    if (orbit.escaped()) return {point, std::vector<std::vector<double>>(attractor.variables.size())};
    if (orbit.steps() <= settling) continue;
    for (std::size_t index = 0; const double value : orbit.state())
      attractor.variables[index++].push_back(value);
  }
  return attractor;
}

}  // namespace lyapunov
