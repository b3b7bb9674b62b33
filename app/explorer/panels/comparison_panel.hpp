#pragma once

#include <array>

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// Opens the panel and times the current view on every device.
void compareDevices(Context& context);

/// Each device's speed as a bar, and a map of where two of them differ.
class ComparisonPanel {
 public:
  void draw(Context& context);

 private:
  void drawDifference(Context& context);

  std::array<std::size_t, 2> pair_{0, 1};
  bool onPicture_ = true;
};

}  // namespace lyapunov::explorer
