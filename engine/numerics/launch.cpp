#include "engine/numerics/launch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "engine/numerics/underflow.hpp"
#include "kernels/volume_layout.h"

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

constexpr int leastBatches = 30;

/// Trying a longer formula about zero, in one slice, would pass lavapipe's limit on loops.
constexpr std::size_t mostTriedInstructions = 1000;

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

/// A formula's kernel keeps only its terms in `registers`. If they are few and its step is short, it unrolls
/// as many patterns as divide a lap.
void shapeFormula(Program& program, const Launch& launch, int mostUnrolled) {
  constexpr std::size_t mostHeldBytes = 512;
  const auto terms = static_cast<int>(program.formula.terms.size());
  program.registers = LETTERS * terms;
  if (bytesOf(program.precision) * terms * launch.period > mostHeldBytes) return;
  const int span = program.precision == Precision::F64 ? WIDE_SPAN : NARROW_SPAN;
  const int operations = 1 + operationsIn(program.formula.quickStep(true));
  // One pattern is worth more code than a second is.
  if (launch.period > span || launch.period * operations > 3 * mostUnrolled) return;
  const int most = std::max(launch.period, std::min(span, mostUnrolled / operations));
  for (int lap = launch.period; lap <= most; lap += launch.period) {
    if (launch.lap % lap != 0) continue;
    program.unrolled = true;
    program.period = launch.period;
    program.lap = lap;
  }
}

/// A power of two that divides the steps between any system's flushes.
int unrolledSteps(const formula::Code& system, int mostUnrolled) {
  const int steps = std::clamp(mostUnrolled / (1 + operationsIn(system.part(PART_STEP))), 1, 8);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(steps)));
}

/// Most stable orbits repeat within this many summed steps.
constexpr int openingSteps = 300;

int stepAt(const Launch& launch, int lap) { return launch.head + lap * launch.lap; }

/// A segment ends wherever the laps left in the phase are a multiple of the longest segment's. This is the
/// last such lap up to the one given, or the sum's first. It can be negative.
int boundaryBy(const Launch& launch, int lap) {
  const int phaseEnd = lap <= launch.warmupLaps ? launch.warmupLaps : totalLaps(launch);
  const int end = phaseEnd - roundUp(phaseEnd - lap, launch.mostLaps);
  return lap <= launch.warmupLaps ? end : std::max(end, launch.warmupLaps);
}

/// The lap that ends the sum's first few segments. One ends where the laps left are first a multiple of any
/// segment's length.
int openingEnd(const Launch& launch) {
  int length = launch.unitLaps;
  const auto isEnough = [&] { return launch.summedLaps % length * launch.lap >= openingSteps; };
  while (length < launch.mostLaps && !isEnough()) length *= 2;
  const int laps = launch.summedLaps % length + (isEnough() ? 0 : length);
  return launch.warmupLaps + std::min(laps, launch.summedLaps);
}

/// From this step on, slices finish every pixel. A form that goes by laps finishes each as its orbit ends.
int closingStart(const Launch& launch, Form form) {
  if (goesByLaps(form)) return totalSteps(launch);
  return stepAt(launch, boundaryBy(launch, totalLaps(launch) - (launch.tail == 0 ? 1 : 0)));
}

/// The step that a slice must not pass, so that pixels can be regrouped after it.
int nextStop(const Launch& launch, Form form) {
  int stop = totalSteps(launch);
  const int sumStart = launch.firstStep == 0 ? 0 : stepAt(launch, launch.warmupLaps);
  const int opened = launch.firstStep <= stepAt(launch, launch.warmupLaps) ? openingEnd(launch) : -1;
  for (const int step : {sumStart, stepAt(launch, opened), closingStart(launch, form)}) {
    if (step > launch.firstStep) stop = std::min(stop, step);
  }
  return stop;
}

Program marchingProgram(Job job, Form form, int mostUnrolled) {
  job.volume = nullptr;
  Program program = programFor(job, form, mostUnrolled);
  program.marches = true;
  if (form == Form::Fast) {
    program.registers = program.period;
    program.stateWords = 0;
  }
  program.stateWords += RAY_WORDS;
  return program;
}

}  // namespace

std::string_view nameOf(Form form) {
  constexpr std::array names{"fast",
                             "plain",
                             "careful",
                             "unbounded_logistic",
                             "formula",
                             "interpreted",
                             "unbounded_formula",
                             "system",
                             "interpreted_system",
                             "unbounded_system",
                             "floor"};
  return names[static_cast<std::size_t>(form)];
}

Form formAfter(Form form) {
  if (form == Form::Fast) return Form::Plain;
  if (form == Form::Plain) return Form::Careful;
  if (form >= Form::System) return Form::UnboundedSystem;
  return form == Form::Careful ? Form::UnboundedLogistic : Form::UnboundedFormula;
}

const Formula& formulaFor(const Job& job, Form form) {
  return form == Form::UnboundedSystem ? job.unboundedSystem.value() : job.formula.value();
}

Launch planLaunch(const Job& job) {
  Launch launch = planLaps(job);
  const int summed = job.iterations - job.warmup;
  launch.head = job.warmup % launch.lap;
  launch.warmupLaps = job.warmup / launch.lap;
  launch.summedLaps = summed / launch.lap;
  launch.tail = summed % launch.lap;
  launch.cycleExit = job.cycleExit && (job.formula || job.iterations >= leastCycleIterations) ? 1 : 0;
  if (job.system) {
    launch.chunk = formula::flushSteps(*job.definition, job.show, job.precision == Precision::F64);
    launch.forcing = static_cast<int>(job.forcing);
    launch.seed = job.seed;
    // Segments are the batches from which an error is found, so they are many and of one length.
    if (job.show != Show::Error && job.show != Show::Everything) return launch;
    launch.cycleExit = 0;
    // A flow's tangent swells and shrinks within each cycle, which a short batch would take for chance.
    const bool mayBeLong = job.definition->syntax.flow && job.precision == Precision::F64;
    launch.mostLaps = std::clamp(launch.summedLaps / leastBatches, 1,
                                 mayBeLong ? std::numeric_limits<int>::max() : launch.mostLaps);
    return launch;
  }
  launch.checksZero =
      job.formula ? job.formula->code().instructions.size() <= mostTriedInstructions : mayRiskUnderflow(job);
  launch.exactSlopes = job.formula && !slopeMayUnderflow(job);
  return launch;
}

double stepCost(const Job& job) {
  // Devices' first guesses at their pace already allow for a step of about this many operations.
  constexpr double allowedOperations = 8;
  if (!job.formula) return 1;
  const formula::Code& code = job.formula->code();
  return 1 + operationsIn(job.system ? code.part(PART_STEP) : code.instructions) / allowedOperations;
}

Program programFor(const Job& job, Form form, int mostUnrolled) {
  if (job.volume) return marchingProgram(job, form, mostUnrolled);
  Program program{form, job.precision};
  if (!goesByLaps(form)) program.stateWords = STEP_STATE_WORDS;
  if (job.formula) {
    const formula::Code& code = formulaFor(job, form).code();
    const int words = isUnbounded(form) ? 2 : 1;
    // Few sizes, so that formulas share the interpreters' kernels.
    const auto registers =
        static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(code.registers, 16))));
    program.registers = words * registers;
    if (job.system) program.stateWords = LAP_STATE_WORDS + words * (code.firstUniform - FIRST_STATE_REGISTER);
    if (isPrinted(form)) program.formula = code;
    if (form == Form::System) program.lap = unrolledSteps(code, mostUnrolled);
    if (form == Form::Formula) shapeFormula(program, planLaps(job), mostUnrolled);
    return program;
  }
  const Launch launch = planLaps(job);
  if (!goesByLaps(form) || launch.period > mostStoredCoefficients) return program;
  return {form, job.precision, true, launch.period, launch.lap, launch.chunk};
}

void advanceSlice(Launch& launch, Form form, double steps) {
  const int total = totalSteps(launch);
  launch.firstStep = launch.endStep;
  const bool stops = regroups(launch) && (launch.firstStep != 0 || steps < total);
  const int stop = stops ? nextStop(launch, form) : total;
  const auto lapAt = [&](int step) { return (step - launch.head) / launch.lap; };
  if (!goesByLaps(form)) {
    launch.endStep += static_cast<int>(std::clamp<double>(steps, 1, stop - launch.firstStep));
    if (!stops || launch.endStep == stop || launch.endStep < launch.head) return;
    const int boundary = stepAt(launch, boundaryBy(launch, lapAt(launch.endStep)));
    if (boundary > launch.firstStep) launch.endStep = boundary;
    return;
  }
  launch.firstLap = launch.endLap;
  const double wanted = launch.firstLap + std::max<double>(launch.mostLaps, steps / launch.lap);
  launch.endLap = wanted >= lapAt(stop) ? lapAt(stop) : boundaryBy(launch, static_cast<int>(wanted));
  launch.endStep = launch.endLap == totalLaps(launch) ? total : stepAt(launch, launch.endLap);
}

bool needsEveryPixel(const Launch& launch, Form form) {
  const int sumStart = stepAt(launch, launch.warmupLaps);
  return !regroups(launch) || launch.firstStep == 0 || launch.firstStep >= closingStart(launch, form) ||
         (launch.firstStep <= sumStart && launch.endStep > sumStart);
}

bool beginsSegment(const Launch& launch) {
  const int lap = (launch.firstStep - launch.head) / launch.lap;
  return launch.firstStep == stepAt(launch, lap) &&
         (lap == boundaryBy(launch, lap) || lap == openingEnd(launch));
}

}  // namespace lyapunov
