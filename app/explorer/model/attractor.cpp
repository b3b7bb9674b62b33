#include "app/explorer/model/attractor.hpp"

#include <algorithm>

#include "app/explorer/model/scenes.hpp"
#include "engine/base/error.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov::explorer {
namespace {

constexpr int tracedSteps = 5000;
/// With more, the drawing would lag behind the pointer.
constexpr int mostUntracedSteps = 20'000;

}  // namespace

Attractor attractorAt(const Job& job, Rates point, const std::stop_token& stop) {
  const int settling = std::clamp(job.warmup, tracedSteps / 2, mostUntracedSteps);
  Attractor attractor{point, std::vector<std::vector<double>>(job.definition->variables())};
  SystemOrbit<double> orbit(job, point, 0);
  while (orbit.steps() < settling + tracedSteps) {
    if (stop.stop_requested()) throw interruption();
    orbit.advance();
    if (orbit.escaped()) return {point, std::vector<std::vector<double>>(attractor.variables.size())};
    if (orbit.steps() <= settling) continue;
    for (std::size_t index = 0; const double value : orbit.state())
      attractor.variables[index++].push_back(value);
  }
  return attractor;
}

void AttractorTracer::update(const Scene& scene, std::optional<Rates> point) {
  if (scene_ && (!point || !sameOrbits(scene, *scene_))) {
    worker_.cancel();
    if (!point || scene.formula != scene_->formula) latest_.reset();
    scene_.reset();
    asked_.reset();
    tracing_ = false;
  }
  if (!point) return;
  if (!scene_) {
    scene_ = scene;
    job_ = syntaxOf(scene).variables.size() > 1 ? std::make_shared<const Job>(makeJob(scene)) : nullptr;
  }
  // The one under way is left to finish, or none would while the point moves.
  if (!job_ || tracing_ || point == asked_) return;
  asked_ = point;
  tracing_ = true;
  worker_.submit([this, job = job_, at = *point](const std::stop_token& stop) {
    mailbox_.post(
        [this, made = std::make_shared<const Attractor>(attractorAt(*job, at, stop))] {
          latest_ = made;
          tracing_ = false;
        },
        stop);
  });
}

}  // namespace lyapunov::explorer
