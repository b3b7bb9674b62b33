#include "app/explorer/model/orbit_study.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/numerics/reference.hpp"

namespace lyapunov::explorer {
namespace {

constexpr std::size_t shownSteps = 64;
constexpr std::int64_t stepsBetweenChecks = 1 << 14;
constexpr double secondsBetweenReports = 0.2;
/// Far above rounding, and far below the gaps between the points of a cycle that a plot could show.
constexpr double returnsWithin = 1e-9;

constexpr std::int64_t settlingSteps = 600;
constexpr std::int64_t plottedSteps = 1200;

using StudiedOrbit = TextbookOrbit<double>;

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
      const double density = 1 - std::exp(-0.4 * hits[row] * height / plottedSteps);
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
  OrbitStudy study{.firstSteps = {orbit.x()}};
  std::deque<double> recent{orbit.x()};
  const auto tell = [&] {
    study.steps = orbit.steps();
    study.lastSteps.assign(recent.begin(), recent.end());
    report(study);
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
    if (orbit.steps() % stepsBetweenChecks != 0) continue;
    if (stop.stop_requested()) throw interruption();
    if (sinceReport.seconds() < secondsBetweenReports) continue;
    tell();
    sinceReport = {};
  }
  // A zero slope decides λ before the orbit has settled.
  StudiedOrbit settled = orbit;
  while (settled.steps() < std::min<std::int64_t>(job.iterations, stepsBetweenChecks)) settled.advance();
  study.period = periodOf(settled, static_cast<int>(rates.size()));
  tell();
}

Bifurcation bifurcationAlong(const Job& job, Rates from, Rates to, Size size, const std::stop_token& stop) {
  Bifurcation diagram{{size, PixelFormat::Rgba8, std::vector<std::uint8_t>(4 * size.pixels())}};
  std::vector<std::vector<double>> columns(size.width);
  std::vector<double> lows;
  std::vector<double> highs;
  for (int column = 0; column < size.width; ++column) {
    if (stop.stop_requested()) throw interruption();
    const double along = (column + 0.5) / size.width;
    const std::vector<double> rates =
        job.ratesAt({std::lerp(from.a, to.a, along), std::lerp(from.b, to.b, along)});
    StudiedOrbit orbit(job, rates, settlingSteps);
    std::vector<double>& values = columns[column];
    while (orbit.steps() < settlingSteps + plottedSteps) {
      orbit.advance();
      if (orbit.steps() > settlingSteps && std::isfinite(orbit.x())) values.push_back(orbit.x());
    }
    diagram.exponents.push_back(orbit.exponent());
    if (values.size() < plottedSteps) continue;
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
