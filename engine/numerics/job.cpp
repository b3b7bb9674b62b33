#include "engine/numerics/job.hpp"

#include <map>

namespace lyapunov {

namespace {

Blend rateOf(const Scene& scene, char letter) {
  if (letter >= 'C') return {.constant = scene.constants[letter - 'C'].value_or(0)};
  return letter == 'A' ? Blend{.a = 1} : Blend{.b = 1};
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
    job.letters.push_back({mixed(&Blend::a), mixed(&Blend::b), mixed(&Blend::constant)});
  }
}

}  // namespace

std::vector<double> Job::ratesAt(Rates point) const {
  std::vector<double> rates;
  rates.reserve(pattern.size());
  for (const char letter : pattern) rates.push_back(letters[letter - 'A'].at(point));
  return rates;
}

Job makeJob(const Scene& scene, bool cycleExit) {
  validate(scene);
  Job job{.grid = Grid(scene.view, scene.fieldSize()),
          .samples = scene.samples,
          .x0 = scene.x0,
          .warmup = static_cast<int>(scene.warmup),
          .iterations = static_cast<int>(scene.iterations),
          .precision = scene.precision,
          .cycleExit = cycleExit};
  takePattern(job, scene);
  if (!scene.formula.empty()) job.arguments = job.formula.emplace(scene.formula).arguments(scene.parameters);
  job.rimmed = scene.lighting.isOn();
  return job;
}

double mis(std::int64_t pixels, std::int64_t iterations, double seconds) {
  return static_cast<double>(pixels) * static_cast<double>(iterations) / seconds / 1e6;
}

}  // namespace lyapunov
