#include "app/explorer/model/live_text.hpp"

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/numbers.hpp"
#include "engine/base/error.hpp"
#include "engine/scene/maps.hpp"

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
  column_.reset();
  try {
    explorer.go(apply_(explorer.scene(), text_), gesture_);
  } catch (const Error& error) {
    problem_ = plainMessage(error);
    if (error.parts().column > 0) column_ = error.parts().column;
  }
  inScene_ = read_(explorer.scene());
}

LiveText patternText() {
  return {"pattern",
          [](const Scene& scene) {
            return lyapunov::patternText({scene.pattern, scene.forcing});
          },
          withPattern};
}

LiveText formulaText() {
  return {"formula", [](const Scene& scene) { return std::string(formulaShown(scene.formula)); },
          [seen = Amounts()](Scene scene, std::string_view typed) mutable {
            for (const NumberName& number : numberNames(scene)) {
              if (number.kind == NumberName::Kind::Parameter) seen[number.name] = amountOf(scene, number);
            }
            return withFormula(std::move(scene), typed, seen);
          }};
}

}  // namespace lyapunov::explorer
