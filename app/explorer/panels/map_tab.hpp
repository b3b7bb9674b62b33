#pragma once

#include <map>
#include <string>

#include "app/explorer/model/live_text.hpp"
#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The map, and the numbers of its orbits.
class MapTab {
 public:
  void draw(Context& context);

 private:
  void drawMap(Context& context);
  /// For a number with no natural ends: they are chosen around it, and hold still during a drag.
  bool openSlider(const std::string& name, double& value, Range usual);

  LiveText formula_ = formulaText();
  std::map<std::string, Range> ends_;
};

}  // namespace lyapunov::explorer
