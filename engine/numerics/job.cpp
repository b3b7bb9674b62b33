#include "engine/numerics/job.hpp"

#include <map>

#include "engine/numerics/launch.hpp"
#include "engine/numerics/marching.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {

namespace {

Blend rateOf(const Scene& scene, char letter) {
  const formula::Source source = sourceOf(scene, NumberName::rate(letter));
  return {source.up, source.across, source.constant, source.depth};
}

void takeSystem(Job& job, const Scene& scene) {
  job.definition = std::make_shared<const formula::System>(systemOf(scene));
  const formula::System& system = *job.definition;
  job.arguments = system.arguments();
  job.system = !isPlainMap(scene, system);
  if (!job.system) {
    job.formula.emplace(system.syntax);
    return;
  }
  if (!system.usesRate) {
    job.pattern.resize(1);
    job.forcing = Forcing::Cyclic;
  }
  const bool cyclic = job.forcing == Forcing::Cyclic;
  formula::SystemBuild build{job.show, job.precision == Precision::F64, false,
                             cyclic ? static_cast<int>(job.pattern.size()) : 0};
  job.formula = formula::compileSystem(system, build);
  build.unbounded = true;
  job.unboundedSystem = formula::compileSystem(system, build);
  narrowToPeriodWindow(job);
}

void takePattern(Job& job, const Scene& scene) {
  const std::vector<std::pair<char, char>> steps = morphSteps(scene);
  if (scene.morph == 0 || scene.morph == 1) {
    for (const auto& step : steps) job.pattern += step.first;
    for (char letter = 'A'; letter < 'A' + letterCount; ++letter)
      job.letters.push_back(rateOf(scene, letter));
    return;
  }
  std::map<std::pair<char, char>, char> names;
  for (const auto& step : steps) {
    const auto [named, isNew] = names.try_emplace(step, 'A' + names.size());
    job.pattern += named->second;
    if (!isNew) continue;
    const auto mixed = [&](double Blend::*part) {
      const double from = rateOf(scene, step.first).*part;
      return from + (rateOf(scene, step.second).*part - from) * scene.morph;
    };
    job.letters.push_back(
        {mixed(&Blend::a), mixed(&Blend::b), mixed(&Blend::constant), mixed(&Blend::depth)});
  }
}

}  // namespace

int Job::placeAt(std::int64_t step) const {
  const auto length = static_cast<int>(pattern.size());
  if (forcing == Forcing::Cyclic) return static_cast<int>(step % length);
  return Forcings::forcedLetter(static_cast<int>(forcing), seed, length, static_cast<int>(step));
}

std::vector<double> Job::ratesAt(Rates point) const {
  std::vector<double> rates;
  rates.reserve(pattern.size());
  for (const char letter : pattern) rates.push_back(letters[letter - 'A'].at(point));
  return rates;
}

void narrowToPeriodWindow(Job& job) {
  if (!watchesPeriod(job.show)) return;
  // An orbit needs most of its steps to settle within a period's tolerance. Few of a map's are enough to see
  // it.
  const int window = job.definition->syntax.flow
                         ? job.iterations / 2
                         : std::min(longestPeriodWindow,
                                    std::max(job.iterations / 8, 2 * static_cast<int>(job.pattern.size())));
  job.warmup = std::max(job.warmup, job.iterations - std::max(window, 1));
}

Job makeJob(const Scene& scene, bool cycleExit) {
  validateUncompiled(scene);
  Job job{.grid = Grid(scene.view, scene.fieldSize()),
          .samples = scene.samples,
          .x0 = scene.x0,
          .warmup = static_cast<int>(scene.warmup),
          .iterations = static_cast<int>(scene.iterations),
          .precision = scene.precision,
          .cycleExit = cycleExit,
          .forcing = scene.forcing,
          .seed = scene.seed,
          .show = scene.show};
  takePattern(job, scene);
  if (isVolume(scene)) {
    job.volume = std::make_shared<const Marching>(scene);
    job.readout = lightReadout;
  }
  if (!isPlainLogistic(scene) || (job.volume && !marchesQuickly(job))) takeSystem(job, scene);
  job.rimmed = scene.lighting.isOn() && !job.volume;
  return job;
}

double mis(std::int64_t pixels, std::int64_t iterations, double seconds) {
  return static_cast<double>(pixels) * static_cast<double>(iterations) / seconds / 1e6;
}

}  // namespace lyapunov
