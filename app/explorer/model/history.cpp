#include "app/explorer/model/history.hpp"

namespace lyapunov::explorer {
namespace {

constexpr std::size_t mostUndoSteps = 1000;

}  // namespace

void History::record(Scene scene, std::string_view gesture, std::optional<Frame> frame) {
  if (scene == current() && frame == this->frame()) return;
  if (!gesture.empty() && gesture == gesture_) {
    steps_[at_] = {std::move(scene), frame};
    return;
  }
  gesture_ = gesture;
  steps_.resize(at_ + 1);
  steps_.push_back({std::move(scene), frame});
  if (steps_.size() > mostUndoSteps + 1) steps_.pop_front();
  at_ = steps_.size() - 1;
}

void History::undo() {
  endGesture();
  if (canUndo()) --at_;
}

void History::redo() {
  endGesture();
  if (canRedo()) ++at_;
}

}  // namespace lyapunov::explorer
