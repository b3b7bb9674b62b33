#include "app/explorer/model/history.hpp"

namespace lyapunov::explorer {
namespace {

constexpr std::size_t mostUndoSteps = 1000;

}  // namespace

void History::record(Scene scene, std::string_view gesture) {
  if (scene == current()) return;
  if (!gesture.empty() && gesture == gesture_) {
    scenes_[at_] = std::move(scene);
    return;
  }
  gesture_ = gesture;
  scenes_.resize(at_ + 1);
  scenes_.push_back(std::move(scene));
  if (scenes_.size() > mostUndoSteps + 1) scenes_.pop_front();
  at_ = scenes_.size() - 1;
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
