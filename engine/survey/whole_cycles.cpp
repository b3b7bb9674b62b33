#include "engine/survey/whole_cycles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/base/error.hpp"
#include "engine/numerics/reference.hpp"

namespace lyapunov {
namespace {

constexpr std::size_t followedOrbits = 24;
/// Far below the gaps between a cycle's points, and far above its rounding.
constexpr double nearReturn = 1e-11;
/// So that at most a quarter of the summed steps go to the warmup.
constexpr std::int64_t leastTurns = 4;

/// In steps, and 0 if the orbit does not return within `longest`.
std::int64_t cycleAt(const Job& job, Rates point, std::int64_t longest) {
  const std::vector<double> rates = job.ratesAt(point);
  TextbookOrbit<double> orbit(job, rates, maxIterations);
  while (orbit.steps() < job.warmup) orbit.advance();
  const double start = orbit.x();
  for (std::int64_t steps = 1; steps <= longest; ++steps) {
    orbit.advance();
    if (std::abs(orbit.x() - start) <= nearReturn * std::abs(start) && steps % std::ssize(rates) == 0)
      return steps;
  }
  return 0;
}

}  // namespace

std::int64_t warmupForWholeCycles(const Scene& scene, const Probes& probes, const std::stop_token& stop) {
  const Job job = probes.jobFor(scene.warmup, scene.iterations, Probes::Coarse);
  if (job.system) return scene.warmup;
  const Field field = probes.draw(scene.warmup, scene.iterations, Probes::Coarse);
  std::vector<Rates> ordered;
  for (int y = 0; y < job.size().height; ++y) {
    for (int x = 0; x < job.size().width; ++x) {
      if (field.at(x, y) < 0) ordered.push_back(job.grid.atPixel(x, y));
    }
  }

  const std::int64_t summed = scene.iterations - scene.warmup;
  const std::int64_t longest = summed / leastTurns;
  const std::size_t followed = std::min(followedOrbits, ordered.size());
  std::map<std::int64_t, int> counts;
  for (std::size_t index = 0; index < followed; ++index) {
    if (stop.stop_requested()) throw interruption();
    if (const std::int64_t cycle = cycleAt(job, ordered[index * ordered.size() / followed], longest))
      ++counts[cycle];
  }
  std::vector<std::pair<std::int64_t, int>> cycles(counts.begin(), counts.end());
  std::ranges::stable_sort(cycles, std::greater(), [](const auto& cycle) { return cycle.second; });

  std::int64_t turn = 1;
  for (const auto& [cycle, count] : cycles) {
    if (std::lcm(turn, cycle) <= longest) turn = std::lcm(turn, cycle);
  }
  // Every window of order is fringed by the doublings of its cycle.
  while (4 * turn <= longest) turn *= 2;
  return scene.warmup + summed % turn;
}

}  // namespace lyapunov
