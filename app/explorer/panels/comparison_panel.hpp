#pragma once

#include <vector>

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

  std::vector<std::size_t> pair_;  ///< The two rows that are compared.
  float bottom_ = 0;
  bool onPicture_ = true;
};

}  // namespace lyapunov::explorer
