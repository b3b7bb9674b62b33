#include "engine/measure/bifurcation.hpp"

#include <mutex>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/numerics/system_orbit.hpp"

namespace lyapunov {
namespace {

std::vector<double> settledValues(const Job& job, Rates point, int count, const std::stop_token& stop) {
  const bool flow = job.definition->syntax.flow;
  SystemOrbit<double> orbit(job, point, 0);
  std::vector<double> values;
  double earlier = NAN;
  double last = NAN;
  while (std::ssize(values) < count && (!flow || orbit.steps() < job.iterations)) {
    if (orbit.steps() % 1024 == 0 && stop.stop_requested()) throw interruption();
    orbit.advance();
    if (orbit.escaped()) return {};
    if (orbit.steps() <= job.warmup) continue;
    const double now = orbit.state().front();
    const double rise = last - earlier;
    const double fall = last - now;
    if (!flow) values.push_back(now);
    // The top of the parabola through three steps.
    if (flow && rise > 0 && fall >= 0)
      values.push_back(last + (rise - fall) * (rise - fall) / (8 * (rise + fall)));
    earlier = std::exchange(last, now);
  }
  if (values.empty()) values.push_back(last);
  return values;
}

}  // namespace

std::vector<std::vector<double>> settledAt(Scene scene, std::span<const Rates> points, int count, int threads,
                                           const MeasureOptions& options) {
  scene.show = Show::Sum;  // Which makes a system of any map.
  const Job job = makeJob(scene);
  std::vector<std::vector<double>> settled(points.size());
  std::mutex reporting;
  double done = 0;
  withThreads(usableThreads(threads), [&] {
    parallelFor(static_cast<int>(points.size()), [&](int index) {
      settled[index] = settledValues(job, points[index], count, options.stop);
      const std::scoped_lock lock(reporting);
      if (options.progress) options.progress(++done / static_cast<double>(points.size()));
    });
  });
  return settled;
}

}  // namespace lyapunov
