#include "app/explorer/model/live_text.hpp"

#include "app/explorer/model/edits.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::explorer {

const std::string& LiveText::text(const Scene& scene) {
  if (std::string now = read_(scene); now != inScene_) {
    text_ = inScene_ = std::move(now);
    problem_.clear();
  }
  return text_;
}

void LiveText::type(Explorer& explorer, std::string typed) {
  text_ = std::move(typed);
  problem_.clear();
  try {
    explorer.go(apply_(explorer.scene(), text_), gesture_);
  } catch (const Error& error) {
    problem_ = plainMessage(error);
  }
  inScene_ = read_(explorer.scene());
}

LiveText patternText() {
  return {"pattern", [](const Scene& scene) { return shortPattern(scene.pattern); }, withPattern};
}

}  // namespace lyapunov::explorer
