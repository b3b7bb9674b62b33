#pragma once

#include "app/explorer/panels/comparison_panel.hpp"
#include "app/explorer/panels/context.hpp"
#include "app/explorer/panels/scores_panel.hpp"

namespace lyapunov::explorer {

/// Goes round the machine's devices, once they have been found.
void useNextDevice(Explorer& explorer);

/// The choice of device and precision, above the comparison and the scores.
class DevicesTab {
 public:
  void draw(Context& context);

 private:
  ComparisonPanel comparison_;
  ScoresPanel scores_;
};

}  // namespace lyapunov::explorer
