#include "app/explorer/model/orbit_study.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/measure/point.hpp"
#include "engine/numerics/reference.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov::explorer {
namespace {

constexpr std::size_t shownSteps = 64;
constexpr std::int64_t stepsBetweenChecks = 1 << 14;
constexpr double secondsBetweenReports = 0.2;
/// Far above rounding, and far below the gaps between the points of a cycle that a plot could show.
constexpr double returnsWithin = 1e-9;

constexpr std::int64_t settlingSteps = 600;
constexpr std::int64_t plottedSteps = 1200;

/// A flow's diagram takes steps enough to cover this much time for each of a map's, within limits.
constexpr double timePerMapStep = 0.25;
constexpr double leastLengthening = 3;
constexpr double mostLengthening = 16;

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

bool isFlowJob(const Job& job) { return job.system && job.definition->syntax.flow; }

/// A flow's cycle has an exponent of zero, which so many steps find only to within this.
double neutralOver(const Job& job, std::int64_t steps) {
  return isFlowJob(job) ? formula::neutralBits / (static_cast<double>(steps) * job.definition->timeStep) : 0;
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

/// The values after `settling` steps, or none if the orbit escapes.
template <class Orbit>
std::vector<double> settledValues(Orbit& orbit, std::int64_t settling, std::int64_t count) {
  std::vector<double> values;
  while (orbit.steps() < settling + count) {
    orbit.advance();
    if (!std::isfinite(orbit.x())) return {};
    if (orbit.steps() > settling) values.push_back(orbit.x());
  }
  return values;
}

/// Each is the top of the parabola through three steps. An orbit at rest has its last value.
std::vector<double> maximaOf(const std::vector<double>& values) {
  std::vector<double> maxima;
  for (std::size_t step = 1; step + 1 < values.size(); ++step) {
    const double rise = values[step] - values[step - 1];
    const double fall = values[step] - values[step + 1];
    if (rise > 0 && fall >= 0)
      maxima.push_back(values[step] + (rise - fall) * (rise - fall) / (8 * (rise + fall)));
  }
  if (maxima.empty() && !values.empty()) maxima.push_back(values.back());
  return maxima;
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

void shade(Bifurcation& diagram, const std::vector<std::vector<double>>& columns) {
  const auto [width, height] = diagram.image.size;
  std::vector<int> hits(height);
  for (int column = 0; column < width; ++column) {
    std::fill(hits.begin(), hits.end(), 0);
    for (const double x : columns[column]) {
      const double row = (diagram.most - x) / (diagram.most - diagram.least) * height;
      if (row >= 0 && row <= height) ++hits[std::min(static_cast<int>(row), height - 1)];
    }
    for (int row = 0; row < height; ++row) {
      // An orbit spread evenly over the height shows as a light grey.
      const double density = 1 - std::exp(-0.4 * hits[row] * height /
                                          std::max<double>(1, static_cast<double>(columns[column].size())));
      std::uint8_t* pixel = &diagram.image.bytes[4 * (static_cast<std::size_t>(row) * width + column)];
      std::fill_n(pixel, 3, 255);
      pixel[3] = static_cast<std::uint8_t>(255 * density);
    }
  }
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

Bifurcation bifurcationAlong(const Job& job, Rates from, Rates to, Size size, const std::stop_token& stop) {
  Bifurcation diagram{{size, PixelFormat::Rgba8, std::vector<std::uint8_t>(4 * size.pixels())}};
  std::vector<std::vector<double>> columns(size.width);
  std::vector<double> lows;
  std::vector<double> highs;
  const std::int64_t lengthening = isFlowJob(job)
                                       ? std::llround(std::clamp(timePerMapStep / job.definition->timeStep,
                                                                 leastLengthening, mostLengthening))
                                       : 1;
  Job brief = job;
  brief.warmup = static_cast<int>(lengthening * settlingSteps);
  diagram.neutral = neutralOver(job, lengthening * plottedSteps);
  for (int column = 0; column < size.width; ++column) {
    if (stop.stop_requested()) throw interruption();
    const double along = (column + 0.5) / size.width;
    const Rates point{std::lerp(from.a, to.a, along), std::lerp(from.b, to.b, along)};
    std::vector<double>& values = columns[column];
    const auto plot = [&](auto orbit) {
      values = settledValues(orbit, brief.warmup, lengthening * plottedSteps);
      diagram.exponents.push_back(orbit.exponent());
    };
    const std::vector<double> rates = job.ratesAt(point);
    job.system ? plot(LeadingOrbit(brief, point)) : plot(StudiedOrbit(job, rates, settlingSteps));
    if (isFlowJob(job)) values = maximaOf(values);
    if (values.empty()) continue;
    lows.push_back(*std::min_element(values.begin(), values.end()));
    highs.push_back(*std::max_element(values.begin(), values.end()));
  }
  if (!lows.empty()) {
    const double least = *std::min_element(lows.begin(), lows.end());
    const double most = *std::max_element(highs.begin(), highs.end());
    const double margin = std::max(0.04 * (most - least), 1e-3);
    diagram.least = least - margin;
    diagram.most = most + margin;
  }
  shade(diagram, columns);
  return diagram;
}

}  // namespace lyapunov::explorer
