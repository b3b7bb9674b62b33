#pragma once

#include <array>

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The pinned point: its orbit, its exponent as it converges, and the bifurcation diagram through it.
class OrbitTab {
 public:
  void draw(Context& context);

 private:
  void drawAttractor(Context& context);

  std::array<std::size_t, 2> plotted_{0, 1};  ///< The variables that run across and up.
  std::optional<Point> glanced_;              ///< Where the pointer last was on the picture.
  int end_ = 1;                               ///< 0 for the orbit's first steps, 1 for its last.
};

}  // namespace lyapunov::explorer
