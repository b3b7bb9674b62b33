#include "app/explorer/model/attractor.hpp"

#include "app/explorer/model/scenes.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov::explorer {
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
