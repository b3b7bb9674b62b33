#include "app/explorer/model/live_text.hpp"

#include <set>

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
          [seen = Amounts(), planes = std::set<std::pair<NumberName, NumberName>>()](
              Scene scene, std::string_view typed) mutable {
            for (const NumberName& number : numberNames(scene)) {
              if (number.kind == NumberName::Kind::Parameter) seen[number.name] = amountOf(scene, number);
            }
            if (scene.axes.a.kind == NumberName::Kind::Parameter &&
                scene.axes.b.kind == NumberName::Kind::Parameter) {
              planes.erase({upOf(scene), acrossOf(scene)});
              planes.emplace(acrossOf(scene), upOf(scene));
            }
            scene = withFormula(std::move(scene), typed, seen);
            if (planes.contains({upOf(scene), acrossOf(scene)}))
              arrangeAxes(scene, {axisText(scene, upOf(scene)), axisText(scene, acrossOf(scene))});
            return scene;
          }};
}

}  // namespace lyapunov::explorer
