#include "engine/measure/unstable_cycles.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/numerics/reference.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

constexpr Size examinedGrid{12, 8};
/// Doubling uses up the digits of an f64 in half as many.
constexpr int landingSteps = 128;
/// Or one pattern, if that is longer.
constexpr int longestExactCycle = 32;
/// A neutral cycle stretches as a power of the time, so it gains fewer bits over the second half of a run.
constexpr int stretchingSteps = 1024;
constexpr double leastStretchBits = 4;
/// Short to type, and far from simple in binary.
constexpr std::array otherStarts{0.3, 0.123, 0.71};

enum class OrbitFate { Escapes, UnstableCycle, Other };

/// The period with which an orbit repeats exactly, or 0. `stateAfter` takes so many more steps.
template <class Advance>
int exactPeriod(const Job& job, Advance stateAfter) {
  const int lap = job.forcing == Forcing::Cyclic ? static_cast<int>(job.pattern.size()) : 1;
  const auto origin = stateAfter(std::min(landingSteps, job.iterations));
  for (int period = lap; period <= std::max(lap, longestExactCycle); period += lap) {
    if (stateAfter(lap) != origin) continue;
    // Under a forcing that never repeats, one return can be chance.
    for (int steps = 0; steps < longestExactCycle; steps += period) {
      if (stateAfter(period) != origin) return 0;
    }
    return period;
  }
  return 0;
}

bool cycleStretches(Job job, Rates point, int period) {
  job.show = Show::Exponent;
  job.precision = Precision::F64;
  const auto bitsOver = [&](int warmup, int steps) {
    job.warmup = warmup;
    job.iterations = warmup + roundUp(steps, period);
    return textbookExponent(job, point) * (job.iterations - warmup) *
           (job.definition ? job.definition->timeStep : 1);
  };
  // The short run spares most stable cycles the long one.
  return bitsOver(landingSteps, longestExactCycle) > 0 &&
         bitsOver(stretchingSteps / 2, stretchingSteps / 2) > leastStretchBits;
}

OrbitFate fateAt(const Job& job, Rates point, const std::stop_token& stop) {
  if (stop.stop_requested()) throw interruption();
  int period = 0;
  if (job.system) {
    SystemOrbit<double> orbit(job, point, 0);
    period = exactPeriod(job, [&](int steps) {
      for (; steps > 0 && !orbit.escaped(); --steps) orbit.advance();
      return orbit.state();
    });
    if (orbit.escaped()) return OrbitFate::Escapes;
  } else {
    const std::vector<double> rates = job.ratesAt(point);
    TextbookOrbit<double> orbit(job, rates, maxIterations);
    period = exactPeriod(job, [&](int steps) {
      for (; steps > 0; --steps) orbit.advance();
      return orbit.x();
    });
    if (!std::isfinite(orbit.x())) return OrbitFate::Escapes;
  }
  return period > 0 && cycleStretches(job, point, period) ? OrbitFate::UnstableCycle : OrbitFate::Other;
}

std::vector<Rates> examinedPoints(const Scene& scene, const Job& job) {
  if (!uses(scene, scene.axes.a) && !uses(scene, scene.axes.b)) return {Rates{}};
  const auto [width, height] = job.size();
  const int columns = std::min(width, examinedGrid.width);
  const int rows = std::min(height, examinedGrid.height);
  std::vector<Rates> points;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      points.push_back(
          job.grid.atPixel((2 * column + 1) * width / (2 * columns), (2 * row + 1) * height / (2 * rows)));
  }
  return points;
}

bool freesOrbits(const Job& job, const std::vector<Rates>& points, const std::stop_token& stop) {
  std::size_t escapes = 0;
  for (const Rates point : points) {
    const OrbitFate fate = fateAt(job, point, stop);
    if (fate == OrbitFate::UnstableCycle) return false;
    escapes += fate == OrbitFate::Escapes ? 1 : 0;
  }
  return 2 * escapes < points.size();
}

}  // namespace

UnstableCycles findUnstableCycles(const Scene& scene, const std::stop_token& stop, int threads) {
  if (isVolume(scene)) return findUnstableCycles(layerOf(scene, 0, 1), stop, threads);
  const Job job = makeJob(scene);
  const std::vector<Rates> examined = examinedPoints(scene, job);
  UnstableCycles cycles{.examined = static_cast<int>(examined.size())};
  std::vector<OrbitFate> fates(examined.size());
  withThreads(usableThreads(threads), [&] {
    parallelFor(cycles.examined, [&](int index) { fates[index] = fateAt(job, examined[index], stop); });
  });
  std::vector<Rates> points;
  for (std::size_t index = 0; index < examined.size(); ++index) {
    if (fates[index] == OrbitFate::UnstableCycle) points.push_back(examined[index]);
  }
  cycles.found = static_cast<int>(points.size());
  if (points.empty()) return cycles;

  for (const std::string& variable : syntaxOf(scene).variables) {
    const NumberName start{NumberName::Kind::Start, variable};
    if (std::holds_alternative<Range>(amountOf(scene, start))) continue;
    for (const double value : otherStarts) {
      Scene other = scene;
      setAmount(other, start, value);
      try {
        if (freesOrbits(makeJob(other), points, stop)) cycles.remedy = {variable, value};
      } catch (const Error& error) {
        // A parameter may have no use but in the start's expression.
        if (error.kind() != Error::Kind::BadInput) throw;
        break;
      }
      cycles.triedStarts = true;
      if (cycles.remedy) return cycles;
    }
  }
  return cycles;
}

}  // namespace lyapunov
