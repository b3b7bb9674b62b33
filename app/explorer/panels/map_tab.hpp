#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The map, and the numbers of its orbits.
class MapTab {
 public:
  void draw(Context& context);
};

}  // namespace lyapunov::explorer
