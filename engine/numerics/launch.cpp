#include "engine/numerics/launch.hpp"

#include <algorithm>
#include <cmath>

namespace lyapunov {
namespace {

// A chunk of n steps has about (exponent range - 2n) / n bits a step to fall through before its segment must
// be run again: 30 in f64 and 8.5 in f32. Longer chunks renormalise less and underflow more.
constexpr int longestWideChunk = 64;
constexpr int longestNarrowChunk = 24;

/// Rounding makes short cycles of several patterns, and 60 has most of their lengths as divisors.
constexpr int unitSteps = 60;
/// Keeps a segment's sum of exponents exact in f32, and the shortest slice brief on a slow GPU.
constexpr int longestSegmentSteps = 2048;

/// With fewer of the logistic map's cheap steps, looking for cycles costs a chaotic view up to a tenth.
constexpr int leastCycleIterations = 1000;

/// Whether an x that has become denormal can never grow back to where a slope would show it. It must start
/// far from there, and one pattern must not be able to multiply it by 2^900. In f32 devices differ anyway.
bool denormalsAreHarmless(const Job& job) {
  if (job.precision == Precision::F32) return true;
  double largest = 1;
  for (const int x : {0, job.size().width}) {
    for (const int y : {0, job.size().height}) {
      const Rates corner = job.grid.at(x, y);
      largest = std::max({largest, std::abs(corner.a), std::abs(corner.b)});
    }
  }
  for (const double rate : job.constants) largest = std::max(largest, std::abs(rate));
  return std::abs(job.x0) > 0x1p-60 && job.pattern.size() * (std::ilogb(largest) + 1) < 900;
}

/// The counts that depend only on the pattern's length and the precision.
Launch planLaps(const Job& job) {
  const bool wide = job.precision == Precision::F64;
  const int longestChunk = wide ? longestWideChunk : longestNarrowChunk;
  Launch launch{};
  launch.period = static_cast<int>(job.pattern.size());
  launch.lap = launch.period * std::max(1, std::min(unitSteps, longestChunk) / launch.period);
  launch.chunk = divideUp(launch.lap, divideUp(launch.lap, longestChunk));
  launch.unitLaps = launch.lap <= longestNarrowChunk ? SHORT_LAPS_PER_UNIT : 1;
  launch.mostLaps = 2 * launch.unitLaps;
  while (2 * launch.mostLaps * launch.lap <= longestSegmentSteps) launch.mostLaps *= 2;
  return launch;
}

}  // namespace

Launch planLaunch(const Job& job) {
  Launch launch = planLaps(job);
  const int summed = job.iterations - job.warmup;
  launch.head = job.warmup % launch.lap;
  launch.warmupLaps = job.warmup / launch.lap;
  launch.summedLaps = summed / launch.lap;
  launch.tail = summed % launch.lap;
  launch.cycleExit = job.cycleExit && (job.formula || job.iterations >= leastCycleIterations) ? 1 : 0;
  launch.mayFlush = denormalsAreHarmless(job) ? 1 : 0;
  return launch;
}

double stepCost(const Job& job) {
  // Devices' first guesses at their pace already allow for a step of about this many operations.
  constexpr double allowedOperations = 8;
  return job.formula ? 1 + operationsIn(job.formula->code()) / allowedOperations : 1;
}

Program programFor(const Job& job, Form form) {
  if (job.formula) return {.form = Form::Formula, .precision = job.precision, .formula = job.formula->code()};
  const Launch launch = planLaps(job);
  if (form == Form::Careful || launch.period > mostStoredCoefficients) return {form, job.precision};
  return {form, job.precision, true, launch.period, launch.lap, launch.chunk};
}

int sliceEnd(const Launch& launch, double steps) {
  const int total = totalLaps(launch);
  const double laps = std::max<double>(launch.mostLaps, steps / launch.lap);
  if (launch.firstLap + laps >= total) return total;
  // A segment ends wherever the laps left in the phase are a multiple of the longest segment's.
  const int wanted = launch.firstLap + static_cast<int>(laps);
  const int phaseEnd = wanted <= launch.warmupLaps ? launch.warmupLaps : total;
  const int end = phaseEnd - roundUp(phaseEnd - wanted, launch.mostLaps);
  return wanted <= launch.warmupLaps ? end : std::max(end, launch.warmupLaps);
}

std::int64_t sliceSteps(const Launch& launch) {
  return std::int64_t{launch.endLap - launch.firstLap} * launch.lap +
         (launch.firstLap == 0 ? launch.head : 0) + (launch.endLap == totalLaps(launch) ? launch.tail : 0);
}

}  // namespace lyapunov
