#include "engine/survey/period_step.hpp"

#include <algorithm>
#include <cmath>

#include "engine/scene/following.hpp"
#include "engine/survey/drive.hpp"
#include "engine/survey/probes.hpp"

namespace lyapunov {
namespace {

/// Of the periods, this share may change with the step. Where attractors coexist some always do, so the
/// halvings are few. More are taken while they bring periods to orbits that had none.
constexpr double mostChangedPeriods = 0.01;
constexpr int halvingsForChanges = 2;
constexpr int halvingsForGains = 4;
/// Of a count that the user gave, the first comparison takes no more.
constexpr std::int64_t periodProbeSteps = 32'000;

}  // namespace

Scene withStepForPeriods(const Scene& given, const Crew& processor, const std::stop_token& stop) {
  if (given.show != Show::Period) return given;
  const bool follows = given.survey.iterations;
  Scene scene = given;
  if (!follows) {
    scene.iterations = std::min(given.iterations, periodProbeSteps);
    scene.warmup = 0;  // Periods are looked for in the second half.
  }
  const auto periodsOf = [&](const Scene& trial) {
    return Probes(trial, Show::Period, processor, stop)
        .draw(trial.warmup, trial.iterations, Probes::Usual)
        .exponents;
  };
  // Out of time with a forcing, a step's error also keeps orbits from returning.
  const bool offbeat = driveOf(scene).lacksCommonPeriod();
  std::vector<float> periods = periodsOf(scene);
  for (int halvings = 0; halvings < halvingsForGains; ++halvings) {
    Scene finer = scene;
    finer.timeStep /= 2;
    if (follows || 2 * finer.iterations <= given.iterations) finer.iterations *= 2;
    if (scene.survey.warmup) finer.warmup *= 2;
    const std::vector<float> finerPeriods = periodsOf(finer);
    int periodic = 0;
    int changed = 0;
    int gained = 0;
    int lost = 0;
    for (std::size_t pixel = 0; pixel < periods.size(); ++pixel) {
      if ((periods[pixel] == 0) != (finerPeriods[pixel] == 0)) ++(periods[pixel] == 0 ? gained : lost);
      if ((periods[pixel] == 0 && !offbeat) || finerPeriods[pixel] == 0) continue;
      ++periodic;
      changed += periods[pixel] != finerPeriods[pixel] ? 1 : 0;
    }
    // Orbits that have barely settled go either way by chance.
    const bool gains = gained > lost + 3 * std::sqrt(lost) + 1;
    const bool changes =
        finer.iterations > scene.iterations && changed > std::max(2.0, mostChangedPeriods * periodic);
    if (!gains && !(changes && halvings < halvingsForChanges)) break;
    scene = finer;
    periods = finerPeriods;
  }
  if (!follows) {
    scene.iterations = given.iterations;
    scene.warmup = given.warmup;
  }
  scene.survey.view = viewStamp(scene);
  return scene;
}

}  // namespace lyapunov
