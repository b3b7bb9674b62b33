#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The pinned point: its orbit, its exponent as it converges, and the bifurcation diagram through it.
class OrbitTab {
 public:
  void draw(Context& context);

 private:
  int end_ = 1;  ///< 0 for the orbit's first steps, 1 for its last.
};

}  // namespace lyapunov::explorer
