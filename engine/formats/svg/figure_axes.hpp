#pragma once

#include "engine/scene/view.hpp"

namespace lyapunov {

/// On the page: x runs right and y down.
struct FigurePoint {
  double x = 0;
  double y = 0;
};

/// One rate as it varies along one edge of the picture.
struct FigureAxis {
  char letter;
  double from;  ///< At the bottom left corner.
  double to;
  /// The unit vector into the picture along which the rate does not change.
  FigurePoint inwards;
};

struct FigureAxes {
  FigureAxis bottom;
  FigureAxis left;

  /// Whether both rates change along an edge, as in a rotated or skewed view.
  bool oblique() const { return bottom.inwards.x != 0 || left.inwards.y != 0; }
};

/// Gives each edge the rate whose lines cross it most squarely. `extent` is the picture's size on the page.
FigureAxes figureAxes(const Grid& grid, FigurePoint extent);

}  // namespace lyapunov
