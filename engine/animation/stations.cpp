#include "engine/animation/stations.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/geometric.hpp"
#include "engine/colour/blend.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

/// Rounding to whole cycles changes a count by no more than its share of this.
constexpr std::int64_t leastCycles = 32;

/// The logarithms of one of the stations' numbers, less the line through their ends. `mend` gives each from
/// its own and its neighbours'.
template <class Number, class Mend>
std::vector<double> departures(const std::vector<Station>& stations, Number number, Mend mend) {
  const auto logAt = [&](std::size_t index) {
    return naturalLog(static_cast<double>(number(stations[index])));
  };
  const std::size_t last = stations.size() - 1;
  std::vector<double> result(stations.size());
  for (std::size_t index = 1; index < last; ++index) {
    const double line =
        logAt(0) + (logAt(last) - logAt(0)) * static_cast<double>(index) / static_cast<double>(last);
    const auto [low, high] = std::minmax({logAt(index - 1), logAt(index + 1)});
    result[index] = mend(logAt(index), low, high) - line;
  }
  return result;
}

/// The station before a share of a leg, and the share of the way from it to the next.
std::pair<std::size_t, double> stationBefore(double share, std::size_t stations) {
  const double place = share * static_cast<double>(stations - 1);
  const std::size_t index = std::min(static_cast<std::size_t>(place), stations - 2);
  return {index, place - static_cast<double>(index)};
}

double factorThrough(const std::vector<double>& logs, double share) {
  if (logs.empty()) return 1;
  const auto [index, part] = stationBefore(share, logs.size());
  return naturalExp(logs[index] + (logs[index + 1] - logs[index]) * part);
}

/// By a cubic B-spline, which evens out the stations' noise. Mirroring pins it to zero at the ends.
double factorNear(const std::vector<double>& logs, double share) {
  if (logs.empty()) return 1;
  const auto [index, part] = stationBefore(share, logs.size());
  const double before = index == 0 ? -logs[1] : logs[index - 1];
  const double after = index + 2 == logs.size() ? -logs[index] : logs[index + 2];
  const auto outer = [](double t) { return t * t * t / 6; };
  const auto inner = [](double t) { return 2.0 / 3 - t * t * (1 - t / 2); };
  return naturalExp(before * outer(1 - part) + logs[index] * inner(part) + logs[index + 1] * inner(1 - part) +
                    after * outer(part));
}

}  // namespace

bool followsTimeStep(const Scene& scene) {
  return (scene.timeStep == 0 || scene.survey.timeStep) && isFlow(scene);
}

Station Station::of(const Scene& scene) {
  return {scene.iterations,
          scene.warmup,
          scene.survey.exposure,
          scene.survey.converged,
          scene.palette.order.quantiles,
          scene.palette.chaos.quantiles,
          scene.timeStep};
}

Scene Station::given(Scene scene) const {
  if (!needsSurvey(scene)) return scene;
  scene.survey.timeStep = followsTimeStep(scene);
  scene.timeStep = timeStep;
  scene.iterations = iterations;
  scene.warmup = warmup;
  setExposure(scene, exposure);
  scene.survey.converged = converged;
  scene.palette.order.quantiles = orderQuantiles;
  scene.palette.chaos.quantiles = chaosQuantiles;
  scene.survey.view = viewStamp(scene);
  return scene;
}

Metering::Metering(const std::vector<Station>& stations) {
  if (stations.empty()) return;
  // A lone low count may be luck, and a lone exposure would pump.
  const auto noDip = [](double own, double low, double /*high*/) { return std::max(own, low); };
  const auto median = [](double own, double low, double high) { return std::clamp(own, low, high); };
  iterations_ = departures(
      stations, [](const Station& station) { return station.iterations; }, noDip);
  warmup_ = departures(
      stations, [](const Station& station) { return station.warmup + 1; }, noDip);
  order_ = departures(
      stations, [](const Station& station) { return station.exposure.order; }, median);
  chaos_ = departures(
      stations, [](const Station& station) { return station.exposure.chaos; }, median);
  for (const Station& station : stations) {
    converged_.push_back(station.converged);
    timeSteps_.push_back(station.timeStep);
    summedSteps_.push_back(station.iterations - station.warmup);
    mostExposure_ = {std::max(mostExposure_.order, station.exposure.order),
                     std::max(mostExposure_.chaos, station.exposure.chaos)};
  }
}

void Metering::setCounts(Scene& scene, const Scene& from, const Scene& to, double share) const {
  const bool countsFollow = from.survey.iterations || to.survey.iterations;
  double shortening = 1;
  if (!timeSteps_.empty() && (from.survey.timeStep || to.survey.timeStep)) {
    const auto [index, part] = stationBefore(share, timeSteps_.size());
    scene.timeStep = std::min(timeSteps_[index], timeSteps_[index + 1]);
    if (countsFollow)
      shortening = geometricBlend(timeSteps_[index], timeSteps_[index + 1], part) / scene.timeStep;
  }
  const auto count = [&](std::int64_t first, std::int64_t last, const std::vector<double>& logs,
                         std::int64_t least) {
    const double value = geometricBlend(static_cast<double>(first), static_cast<double>(last), share) *
                         factorThrough(logs, share) * shortening;
    return std::clamp<std::int64_t>(std::llround(value), std::min({first, last, least}), maxIterations);
  };
  scene.iterations = count(from.iterations, to.iterations, iterations_, leastAutoIterations);
  scene.warmup = count(from.warmup + 1, to.warmup + 1, warmup_, defaultWarmup(leastAutoIterations) + 1) - 1;
  scene.warmup = std::min(scene.warmup, scene.iterations - 1);
  if (!countsFollow || scene.iterations <= leastAutoIterations) return;

  const std::int64_t summed = scene.iterations - scene.warmup;
  if (scene.lighting.isOn() && !summedSteps_.empty()) {
    // The nearer station has found a count of whole cycles, and any multiple of it is one too.
    const auto [index, part] = stationBefore(share, summedSteps_.size());
    const std::int64_t whole = summedSteps_[index + (part < 0.5 ? 0 : 1)];
    scene.iterations =
        std::min(maxIterations, scene.warmup + std::max(whole, (summed + whole / 2) / whole * whole));
    return;
  }
  // A sum that ends in mid-cycle is off by an amount that would shimmer from frame to frame. Most cycles near
  // the edge of order are the pattern's length times a power of two.
  const auto period = std::ssize(scene.pattern);
  const std::int64_t cycle =
      period *
      static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(summed / (leastCycles * period))));
  if (cycle > 0)
    scene.iterations = std::min(maxIterations, scene.warmup + (summed + cycle - 1) / cycle * cycle);
}

void Metering::setColours(Scene& scene, const Scene& from, const Scene& to, double share) const {
  scene.palette = from.palette == to.palette ? from.palette : blend(from.palette, to.palette, share);
  const auto expose = [&](Gradient Palette::*gradient, double Exposure::*side,
                          const std::vector<double>& logs) {
    const double first = from.survey.exposure.*side;
    const double last = to.survey.exposure.*side;
    const double factor = factorNear(logs, share);
    if (from.survey.quantiles && to.survey.quantiles) {
      for (double& size : (scene.palette.*gradient).quantiles)
        size = std::min(size * factor, maxGradientRange);
    }
    double& range = (scene.palette.*gradient).range;
    const double most = std::max({mostExposure_.*side, first, last});
    const double widest =
        most * std::max((from.palette.*gradient).range / first, (to.palette.*gradient).range / last);
    range = std::max(minGradientRange, std::min({range * factor, widest, maxGradientRange}));
    return std::min(most, geometricBlend(first, last, share) * factor);
  };
  const Exposure exposure{expose(&Palette::order, &Exposure::order, order_),
                          expose(&Palette::chaos, &Exposure::chaos, chaos_)};

  SurveyMark& mark = scene.survey = {.iterations = from.survey.iterations && to.survey.iterations,
                                     .warmup = from.survey.warmup && to.survey.warmup,
                                     .range = from.survey.range && to.survey.range,
                                     .timeStep = from.survey.timeStep && to.survey.timeStep,
                                     .quantiles = from.survey.quantiles && to.survey.quantiles};
  if (mark.range) mark.exposure = exposure;
  if (mark.iterations) mark.converged = converged(share);
  if (mark.any()) mark.view = viewStamp(scene);
}

bool Metering::converged(double share) const {
  if (converged_.empty()) return true;
  const std::size_t index = stationBefore(share, converged_.size()).first;
  return converged_[index] && converged_[index + 1];
}

}  // namespace lyapunov
