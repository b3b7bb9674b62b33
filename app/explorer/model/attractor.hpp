#pragma once

#include <memory>
#include <optional>

#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/measure/orbit_study.hpp"

namespace lyapunov::explorer {

/// Traces the attractor of a moving point in the background.
class AttractorTracer {
 public:
  explicit AttractorTracer(Mailbox& mailbox) : mailbox_(mailbox) {}

  /// Call after each frame. A scene with one variable has no attractor to draw.
  void update(const Scene& scene, std::optional<Rates> point);
  bool busy() const { return worker_.busy(); }
  /// It lags behind the point until the new one is ready, and may be null.
  const std::shared_ptr<const Attractor>& latest() const { return latest_; }

 private:
  Mailbox& mailbox_;
  std::optional<Scene> scene_;
  std::shared_ptr<const Job> job_;
  std::optional<Rates> asked_;
  bool tracing_ = false;
  std::shared_ptr<const Attractor> latest_;
  Worker worker_;
};

}  // namespace lyapunov::explorer
