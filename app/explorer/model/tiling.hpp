#pragma once

#include <vector>

#include "app/explorer/model/frame.hpp"

namespace lyapunov::explorer {

/// Cuts a picture that takes this long into squares that each take a moment. A quick one stays whole.
std::vector<Rect> tilesOf(Size size, double seconds);

/// Removes the tile whose centre is nearest to the point, and returns it.
Rect takeNearest(std::vector<Rect>& tiles, Point point);

}  // namespace lyapunov::explorer
