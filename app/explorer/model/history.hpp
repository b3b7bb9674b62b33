#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "engine/scene/scene.hpp"

namespace lyapunov::explorer {

/// The current scene, with undo and redo.
class History {
 public:
  explicit History(Scene first) : scenes_{std::move(first)} {}

  const Scene& current() const { return scenes_[at_]; }

  /// Changes in a row that name the same gesture, such as one drag, are undone as one.
  void record(Scene scene, std::string_view gesture = {});
  void endGesture() { gesture_.clear(); }

  bool canUndo() const { return at_ > 0; }
  bool canRedo() const { return at_ + 1 < scenes_.size(); }
  void undo();
  void redo();

 private:
  std::deque<Scene> scenes_;
  std::size_t at_ = 0;
  std::string gesture_;
};

}  // namespace lyapunov::explorer
