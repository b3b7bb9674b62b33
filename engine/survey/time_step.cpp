#include "engine/survey/time_step.hpp"

#include <cmath>
#include <numbers>

#include "engine/base/error.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/jumps.hpp"
#include "engine/scene/right_side.hpp"
#include "engine/survey/probes.hpp"
#include "engine/survey/steep_layers.hpp"

namespace lyapunov {
namespace {

/// With less, the most steps that a survey chooses would cover only a few units of time.
constexpr double leastTimeStep = 0x1p-14;
/// The exponents have stopped moving when their mean moves by less than this share of their size, and noise.
constexpr double mostDrift = 0.002;
constexpr double standardErrors = 3;
/// Or by less than so many bits over a whole orbit, since a conservative flow's may have no size at all.
constexpr double negligibleBits = 1e-3;
constexpr int checkedEscapes = 3;
/// A true escape's time moves by less than this share when the step is shortened.
constexpr double mostEscapeDrift = 0.1;
/// A step that keeps time with a jump in t would miss it by the same amount in every cycle. No round period
/// is a simple multiple of this.
constexpr double offbeatStep = 0.841471;
/// Such jumps' errors cancel only over many cycles, so a probe takes up to so many times the steps to see
/// them.
constexpr double cyclesOfJumps = 32;
constexpr double mostLengthening = 8;
/// Enough for tens of cycles, and so of crossings of any layer on them.
constexpr int layerSteps = 1000;
/// Of the periods, this share may change with the step. Where attractors coexist some always do, so the
/// halvings are few.
constexpr double mostChangedPeriods = 0.01;
constexpr int mostHalvings = 2;

/// How a flow depends on t.
struct Drive {
  double shortestPeriod = HUGE_VAL;
  double longestPeriod = 0;
  bool jumps = false;
};

/// The change in a term's first operand after which it repeats itself, or 0.
double cycleOf(const formula::Term& term, const std::vector<double>& values) {
  using formula::Kind;
  if (term.kind == Kind::Sin || term.kind == Kind::Cos) return 2 * std::numbers::pi;
  if (term.kind == Kind::Tan) return std::numbers::pi;
  if (term.kind == Kind::Mod) return values[term.operands[1]];
  return term.kind == Kind::Floor ? 1 : 0;
}

Drive driveOf(const Scene& scene) {
  constexpr int places = 16;
  constexpr double instant = 0x1p-30;
  RightSide side(scene);
  Drive drive;
  for (int count = 0; count < places; ++count) {
    RightSide::Place place = side.somePlace(1);
    const std::vector<double> before = side.termsAt(place);
    place[side.timeIndex()] += instant;
    const std::vector<double> after = side.termsAt(place);
    for (int index = 0; index < std::ssize(before); ++index) {
      if (!side.readsTime(index)) continue;
      const formula::Term& term = side.syntax().terms[index];
      drive.jumps = drive.jumps || isSwitch(term.kind);
      const int angle = term.operands[0];
      const double period = std::abs(cycleOf(term, before) * instant / (after[angle] - before[angle]));
      if (!(period > 0 && std::isfinite(period))) continue;
      drive.shortestPeriod = std::min(drive.shortestPeriod, period);
      drive.longestPeriod = std::max(drive.longestPeriod, period);
    }
  }
  return drive;
}

/// Chaos makes each orbit's exponent noisy, so a direction that nothing else needs spreads the start a
/// little.
Scene withManyOrbits(Scene scene) {
  const NumberName start{NumberName::Kind::Start, syntaxOf(scene).variables.front()};
  const Amount amount = amountOf(scene, start);
  if ((uses(scene, scene.axes.a) && uses(scene, scene.axes.b)) || !std::holds_alternative<double>(amount))
    return scene;
  const double from = std::get<double>(amount);
  setAmount(scene, start, Range{from, from + (from == 0 ? 1e-3 : from / 1024)});
  arrangeAxes(scene);
  scene.size = {16, 9};
  scene.samples = 1;
  return scene;
}

bool hasStoppedMoving(const Field& longer, const Field& shorter, double duration) {
  double count = 0;
  double drift = 0;
  double squares = 0;
  double size = 0;
  double fewerEscapes = 0;
  double changedEscapes = 0;
  for (std::size_t pixel = 0; pixel < longer.exponents.size(); ++pixel) {
    const double one = longer.exponents[pixel];
    const double other = shorter.exponents[pixel];
    if (std::isfinite(one) != std::isfinite(other)) {
      fewerEscapes += std::isfinite(other) ? 1 : -1;
      ++changedEscapes;
    }
    if (!std::isfinite(one - other)) continue;
    ++count;
    drift += one - other;
    squares += (one - other) * (one - other);
    size += std::abs(other);
  }
  const double noise = std::sqrt(std::max(0.0, squares - drift * drift / std::max(count, 1.0)));
  return fewerEscapes <= std::sqrt(changedEscapes) * 2 &&
         std::abs(drift) <= mostDrift * size + standardErrors * noise + count * negligibleBits / duration;
}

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

}  // namespace

bool escapesFalsely(const Scene& scene, const Crew& processor, const std::stop_token& stop) {
  const Probes probes(scene, Show::Period, processor, stop);
  const Job job = probes.jobFor(0, scene.iterations, Probes::Coarse);
  const Field field = probes.draw(0, scene.iterations, Probes::Coarse);
  std::vector<Rates> points;
  for (int pixel = 0; pixel < field.size.pixels(); ++pixel) {
    if (field.exponents[pixel] == INFINITY)
      points.push_back(job.grid.atPixel(pixel % field.size.width, pixel / field.size.width));
  }
  if (points.empty()) return false;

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
    if (time < 200 * scene.timeStep && (drifts(4) || drifts(16))) return true;
    // After a chaotic transient the time is chance, and one orbit says little.
    unconfirmed += escapeWith(8, point, 4 * time) >= 4 * time ? 1 : 0;
  }
  return unconfirmed >= checkedEscapes;
}

double settledTimeStep(Scene scene, double longest, std::int64_t steps, const Crew& processor,
                       const std::stop_token& stop) {
  scene = withManyOrbits(scene);
  const Show show = scene.show < Show::Sum ? scene.show : Show::Exponent;
  const auto fieldAt = [&](double timeStep, std::int64_t iterations) {
    scene.timeStep = timeStep;
    scene.iterations = iterations;
    scene.warmup = iterations / 4;
    return Probes(scene, show, processor, stop).draw(scene.warmup, iterations, Probes::Usual);
  };
  const Drive drive = driveOf(scene);
  double timeStep = drive.jumps ? offbeatStep : 1;
  while (timeStep > std::min(longest, drive.shortestPeriod / 4)) timeStep /= 2;
  const bool tooFast = drive.shortestPeriod / 8 <= leastTimeStep;
  for (; timeStep > leastTimeStep; timeStep /= 2) {
    const double wanted = drive.jumps ? cyclesOfJumps * drive.longestPeriod / timeStep : 0;
    const std::int64_t count = steps * static_cast<std::int64_t>(std::clamp(
                                           wanted / static_cast<double>(steps), 1.0, mostLengthening));
    const double time = static_cast<double>(count) * timeStep;
    const double duration = time * 3 / 4;
    const Field longer = fieldAt(timeStep, count);
    const Field shorter = fieldAt(timeStep / 2, 2 * count);
    if (!hasStoppedMoving(longer, shorter, duration) || escapesFalsely(scene, processor, stop)) continue;
    // Both may meet a forcing at the same few phases, even one that a variable drives. Steps in the golden
    // ratio to them, over the same times, cannot.
    const std::int64_t golden = 4 * (std::llround(static_cast<double>(count) * std::numbers::phi / 4) | 1);
    if (!hasStoppedMoving(shorter, fieldAt(time / static_cast<double>(golden), golden), duration)) continue;
    scene.timeStep = timeStep / 2;
    const double crossing = layerCrossingTime(scene, layerSteps, leastTimeStep / 2, stop);
    if (scene.timeStep <= 2 * crossing) return scene.timeStep;
    while (timeStep / 4 > 2 * crossing) timeStep /= 2;
  }
  throw badSetting("dt", "the flow is {} here for any time step down to {:.1g}",
                   tooFast ? "forced too fast" : "too stiff", leastTimeStep)
      .advise("narrow the view, rescale time, or give a shorter {} with enough {}", {{"dt"}, {"iterations"}});
}

Scene withStepForPeriods(Scene scene, const Crew& processor, const std::stop_token& stop) {
  if (scene.show != Show::Period || !scene.survey.iterations) return scene;
  const auto periodsOf = [&](const Scene& trial) {
    return Probes(trial, Show::Period, processor, stop)
        .draw(trial.warmup, trial.iterations, Probes::Usual)
        .exponents;
  };
  std::vector<float> periods = periodsOf(scene);
  for (int halvings = 0; halvings < mostHalvings; ++halvings) {
    Scene finer = scene;
    finer.timeStep /= 2;
    finer.iterations *= 2;
    if (scene.survey.warmup) finer.warmup *= 2;
    const std::vector<float> finerPeriods = periodsOf(finer);
    int periodic = 0;
    int changed = 0;
    for (std::size_t pixel = 0; pixel < periods.size(); ++pixel) {
      if (periods[pixel] == 0 || finerPeriods[pixel] == 0) continue;
      ++periodic;
      changed += periods[pixel] != finerPeriods[pixel] ? 1 : 0;
    }
    if (changed <= std::max(2.0, mostChangedPeriods * periodic)) break;
    scene = finer;
    scene.survey.view = viewStamp(scene);
    periods = finerPeriods;
  }
  return scene;
}

}  // namespace lyapunov
