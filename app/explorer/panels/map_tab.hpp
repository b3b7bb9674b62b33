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
  void drawAxisPickers(Context& context);
  /// A control for each number of this kind that is not an axis.
  void drawNumbers(Context& context, NumberName::Kind kind);
  /// For a number with no natural ends: they are chosen around it, and hold still during a drag.
  bool openSlider(const std::string& name, double& value, Range usual);

  LiveText formula_ = formulaText();
  bool byLines_ = false;  ///< The formula's box keeps its form while it is typed in.
  bool typing_ = false;
  bool unfolded_ = false;
  std::map<std::string, Range> ends_;
};

}  // namespace lyapunov::explorer
