#include "engine/survey/time_step.hpp"

#include <cmath>
#include <numbers>

#include "engine/base/error.hpp"
#include "engine/scene/axes.hpp"
#include "engine/survey/drive.hpp"
#include "engine/survey/false_escapes.hpp"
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
/// A step that keeps time with a jump in t would miss it by the same amount in every cycle. No round period
/// is a simple multiple of this.
constexpr double offbeatStep = 0.841471;
/// Such jumps' errors cancel only over many cycles, so a probe takes up to so many times the steps to see
/// them.
constexpr double cyclesOfJumps = 32;
constexpr double mostLengthening = 8;
/// Enough for tens of cycles, and so of crossings of any layer on them.
constexpr int layerSteps = 1000;
/// Within so few steps a flow cannot answer a pattern, and follows the mean of its right sides.
constexpr int longestQuickPattern = 4;

void requireQuickSwitching(const Scene& scene) {
  if (!isSwitched(scene) ||
      (scene.forcing == Forcing::Cyclic && std::ssize(morphSteps(scene)) <= longestQuickPattern))
    return;
  throw badSetting("dt",
                   "each letter of the pattern lasts one time step, so the step is part of this flow, and "
                   "auto cannot choose it")
      .advise(
          "give one that is short enough to follow the flow; with {}, A50B50 switches every half unit of "
          "time",
          {{"dt", "0.01"}});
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

}  // namespace

double settledTimeStep(Scene scene, double longest, std::int64_t steps, const Crew& processor,
                       const std::stop_token& stop) {
  requireQuickSwitching(scene);
  scene = withManyOrbits(scene);
  const Show show = scene.show < Show::Sum ? scene.show : Show::Exponent;
  const auto fieldAt = [&](double timeStep, std::int64_t iterations) {
    scene.timeStep = timeStep;
    scene.iterations = iterations;
    scene.warmup = iterations / 4;
    return Probes(scene, show, processor, stop).draw(scene.warmup, iterations, Probes::Usual);
  };
  const Drive drive = driveOf(scene);
  if (scene.show == Show::Period && drive.jumps && drive.lacksCommonPeriod()) {
    throw badSetting("dt",
                     "the flow jumps in t, so its periods need a step that divides the forcing's period, "
                     "and the view has no one such period")
        .advise("rescale time so that it has, smooth the jump, or give a far shorter {}", {{"dt"}});
  }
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
    if (!hasStoppedMoving(longer, shorter, duration)) continue;
    if (const double safer = stepAgainstFalseEscapes(scene, processor, stop); safer < scene.timeStep) {
      while (timeStep / 4 > safer) timeStep /= 2;
      continue;
    }
    // Both may meet a forcing at the same few phases, even one that a variable drives. Steps in the golden
    // ratio to them, over the same times, cannot.
    const std::int64_t golden = 4 * (std::llround(static_cast<double>(count) * std::numbers::phi / 4) | 1);
    if (!hasStoppedMoving(shorter, fieldAt(time / static_cast<double>(golden), golden), duration)) continue;
    scene.timeStep = timeStep / 2;
    const double crossing = layerCrossingTime(scene, layerSteps, leastTimeStep / 2, stop);
    if (scene.timeStep <= 2 * crossing)
      return scene.show == Show::Period ? drive.stepInTime(scene.timeStep) : scene.timeStep;
    while (timeStep / 4 > 2 * crossing) timeStep /= 2;
  }
  throw badSetting("dt", "the flow is {} here for any time step down to {:.1g}",
                   tooFast ? "forced too fast" : "too stiff", leastTimeStep)
      .advise("narrow the view, rescale time, or give a shorter {} with enough {}", {{"dt"}, {"iterations"}});
}

}  // namespace lyapunov
