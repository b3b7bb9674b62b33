#pragma once

#include <functional>
#include <optional>

#include "app/explorer/model/crews.hpp"
#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov::explorer {

/// Surveys the view in the background as it moves, and eases the picture's exposure towards the scene's.
class Surveyor {
 public:
  /// Told, through the mailbox, of numbers for the scene to take by `withNumbersOf`. While the view moves,
  /// they are those of a view that it has just left, and the scene still needs a survey.
  using Found = std::function<void(const Scene& numbers)>;

  Surveyor(Crews& crews, Mailbox& mailbox, Found found)
      : crews_(crews), mailbox_(mailbox), found_(std::move(found)) {}

  /// The next scene is not one of a smooth run.
  void jump() { jumped_ = true; }
  /// Call at each change and each frame. A pan keeps its numbers until it ends.
  void update(const Scene& scene, bool panning);
  /// Surveys a scene whatever the view does meanwhile, and calls `use` through the mailbox.
  void finish(const Scene& scene, std::function<void(const Scene&)> use);

  /// The scene's palette, at the exposure that the picture has reached.
  Palette easedPalette(const Scene& scene) const;
  /// For a moment after a jump from a deep view, whose numbers may be far from right for the new one.
  bool holdsPicture() const { return holding_; }
  /// Whether the picture's numbers are still to change.
  bool underWay() const { return asked_ || easing_; }
  /// How long the survey that is under way has taken.
  std::optional<double> seconds() const {
    return asked_ ? std::optional(sinceAsked_.seconds()) : std::nullopt;
  }
  bool busy() const { return underWay() || worker_.busy() || timer_.busy() || finisher_.busy(); }
  /// Why no time step draws the flow truly, or empty.
  const std::string& refusal() const { return refusal_; }

 private:
  void start(const Scene& question);
  void take(const Scene& answer);
  void ease(const Scene& scene);

  Crews& crews_;
  Mailbox& mailbox_;
  Found found_;
  Scene wanted_;
  std::optional<Scene> asked_;
  std::optional<Scene> failed_;
  std::string refusal_;
  bool jumped_ = false;
  bool holding_ = false;
  bool easing_ = false;
  std::optional<Exposure> exposure_;  ///< Of the picture, while the range follows.
  Stopwatch sinceAsked_;
  Stopwatch sinceEased_;
  Worker finisher_;
  Worker timer_;
  Worker worker_;
};

}  // namespace lyapunov::explorer
