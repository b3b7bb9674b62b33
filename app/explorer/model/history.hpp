#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "app/explorer/model/frame.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov::explorer {

/// The current scene, with undo and redo.
class History {
 public:
  explicit History(Scene first) : steps_{{std::move(first)}} {}

  const Scene& current() const { return steps_[at_].scene; }
  /// What the window showed when the scene was recorded, if there was a window.
  const std::optional<Frame>& frame() const { return steps_[at_].frame; }
  void reframe(const Frame& frame) { steps_[at_].frame = frame; }

  /// Changes in a row that name the same gesture, such as one drag, are undone as one.
  void record(Scene scene, std::string_view gesture = {}, std::optional<Frame> frame = {});
  void endGesture() { gesture_.clear(); }
  /// Changes the current step, and makes no new one.
  void amend(Scene scene) { steps_[at_].scene = std::move(scene); }

  bool canUndo() const { return at_ > 0; }
  bool canRedo() const { return at_ + 1 < steps_.size(); }
  void undo();
  void redo();

 private:
  struct Step {
    Scene scene;
    std::optional<Frame> frame{};
  };

  std::deque<Step> steps_;
  std::size_t at_ = 0;
  std::string gesture_;
};

}  // namespace lyapunov::explorer
