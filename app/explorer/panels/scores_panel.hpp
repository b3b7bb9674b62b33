#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The button that runs the suite, and the chart of its scores.
class ScoresPanel {
 public:
  void draw(Context& context);

 private:
  std::size_t ownRows_ = 0;
};

}  // namespace lyapunov::explorer
