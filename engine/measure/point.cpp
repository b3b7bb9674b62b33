#include "engine/measure/point.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/numerics/system_reference.hpp"
#include "engine/render/render.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/survey/drive.hpp"
#include "engine/survey/stiff_orbit.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

constexpr std::int64_t pointIterations = 1'000'000;
/// The bias of a picture's time step would exceed a long orbit's error.
constexpr double stepShortening = 4;
/// A flow whose step is short runs for longer, up to so many times, to see this many cycles.
constexpr std::int64_t mostPointLengthening = 32;
constexpr std::int64_t pointCycles = 1000;

}  // namespace

void requirePoint(const Scene& scene) {
  for (const NumberName& axis : {scene.axes.a, scene.axes.b}) {
    if (!uses(scene, axis)) continue;
    throw badSetting(axis.key(), "{} has a range, and a point needs its value", axis.text())
        .advise("give one, as in {}", {fixedAtCentre(scene, axis)});
  }
}

Scene surveyedAtLength(Scene scene, std::int64_t iterations, const Crew& processor,
                       const std::stop_token& stop) {
  if (scene.survey.iterations) {
    Edits counts{{"iterations", std::max(iterations, scene.iterations)}};
    if (!scene.survey.warmup) counts["warmup"] = scene.warmup;
    scene = edited(scene, counts);
  }
  followRange(scene, false);
  scene = surveyed(scene, processor, stop);
  if (isFlow(scene) && scene.survey.timeStep) {
    scene.timeStep /= stepShortening;
    scene.survey.timeStep = false;
  }
  return scene;
}

Scene surveyedPoint(const Scene& scene, const Crew& processor, const std::stop_token& stop) {
  requirePoint(scene);
  Scene point = surveyedAtLength(scene, pointIterations, processor, stop);
  if (!isFlow(point) || !scene.survey.iterations) return point;
  const double cycle = stepsPerCycle(point, stop);
  const std::int64_t most = scene.precision == Precision::F64 ? mostPointLengthening : 1;
  requireCycles(cycle, most * point.iterations);
  const std::int64_t times =
      std::min<std::int64_t>(most, std::llround(cycle) * pointCycles / point.iterations + 1);
  point.iterations *= times;
  if (scene.survey.warmup) point.warmup *= times;
  return point;
}

PointFindings studyPoint(Scene scene, const Crew& crew, bool cycleExit, const std::stop_token& stop) {
  const auto count = std::ssize(syntaxOf(scene).variables);
  const auto drawn = [&](Show show, int columns) {
    scene.show = show;
    scene.size = {1, 1};
    Job job = makeJob(scene, cycleExit);
    job.grid = Grid({.b = {0, static_cast<double>(columns)}}, {columns, 1});
    job.samples = 1;
    job.rimmed = false;
    return renderField(job, crew, {.stop = stop}).field.exponents;
  };
  const std::vector<float> parts =
      drawn(Show::Everything, static_cast<int>(2 * count * formula::partsPerNumber));
  if (parts.front() == INFINITY) return {std::vector<double>(count, INFINITY), std::vector<double>(count)};

  const auto number = [&](std::ptrdiff_t index) {
    const auto first = parts.begin() + index * formula::partsPerNumber;
    return std::accumulate(first, first + formula::partsPerNumber, 0.0);
  };
  std::vector<std::pair<double, double>> pairs(count);
  for (std::ptrdiff_t index = 0; index < count; ++index)
    pairs[index] = {number(index), number(count + index)};
  std::ranges::sort(pairs, std::greater());
  PointFindings findings;
  for (const auto& [exponent, error] : pairs) {
    findings.exponents.push_back(exponent < formula::leastSystemExponent ? -HUGE_VAL : exponent);
    findings.errors.push_back(error);
  }
  float period = drawn(Show::PeriodOrRest, 1).front();
  if (period == 0 && isFlow(scene) && findings.exponents.front() < -3 * findings.errors.front()) {
    const double given = std::exchange(scene.timeStep, driveOf(scene).stepInTime(scene.timeStep));
    if (scene.timeStep != given) period = drawn(Show::PeriodOrRest, 1).front();
  }
  findings.period = std::isfinite(period) ? static_cast<int>(std::abs(period)) : 0;
  findings.atRest = period == -1;
  return findings;
}

double dimensionOf(const Scene& scene, const PointFindings& findings) {
  if (findings.escaped()) return findings.exponents.front();
  return kaplanYorke(findings.exponents,
                     static_cast<double>(scene.iterations - scene.warmup) * systemOf(scene).timeStep);
}

std::vector<std::vector<double>> orbitAfterWarmup(Scene scene, Rates point, int count,
                                                  const std::stop_token& stop) {
  scene.show = Show::Sum;  // Which makes a system of any map.
  const Job job = makeJob(scene);
  SystemOrbit<double> orbit(job, point, 0);
  std::vector<std::vector<double>> states;
  for (; std::ssize(states) < count && !orbit.escaped(); orbit.advance()) {
    if (orbit.steps() % 1024 == 0 && stop.stop_requested()) throw interruption();
    if (orbit.steps() >= job.warmup) states.push_back(orbit.state());
  }
  return states;
}

}  // namespace lyapunov
