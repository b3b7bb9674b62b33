#include "engine/numerics/job.hpp"

namespace lyapunov {

double Job::rateOf(char letter, Rates point) const {
  if (letter >= 'C') return constants[letter - 'C'];
  return letter == 'A' ? point.a : point.b;
}

std::vector<double> Job::ratesAt(Rates point) const {
  std::vector<double> rates;
  rates.reserve(pattern.size());
  for (const char letter : pattern) rates.push_back(rateOf(letter, point));
  return rates;
}

Job makeJob(const Scene& scene, bool cycleExit) {
  validate(scene);
  Job job{.grid = Grid(scene.view, scene.fieldSize()),
          .samples = scene.samples,
          .pattern = scene.pattern,
          .constants = {},
          .x0 = scene.x0,
          .warmup = static_cast<int>(scene.warmup),
          .iterations = static_cast<int>(scene.iterations),
          .precision = scene.precision,
          .cycleExit = cycleExit};
  for (std::size_t index = 0; index < job.constants.size(); ++index) {
    job.constants[index] = scene.constants[index].value_or(0);
  }
  if (!scene.formula.empty()) job.arguments = job.formula.emplace(scene.formula).arguments(scene.parameters);
  return job;
}

double mis(std::int64_t pixels, std::int64_t iterations, double seconds) {
  return static_cast<double>(pixels) * static_cast<double>(iterations) / seconds / 1e6;
}

}  // namespace lyapunov
