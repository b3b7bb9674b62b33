#include "app/explorer/model/tiling.hpp"

#include <algorithm>
#include <cmath>

namespace lyapunov::explorer {
namespace {

/// Long enough that cores seldom wait for each other at a tile's end.
constexpr double tileSeconds = 0.06;
constexpr double fewestTiles = 4;
/// Each is a texture, drawn in every frame.
constexpr double mostTiles = 150;
/// Rows of this many pixels fill the widest vectors.
constexpr int sideMultiple = 32;

}  // namespace

std::vector<Rect> tilesOf(Size size, double seconds) {
  const Rect all{0, 0, size.width, size.height};
  const double count = std::min(seconds / tileSeconds, mostTiles);
  if (count < fewestTiles) return {all};
  const int side =
      sideMultiple *
      static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.pixels()) / count) / sideMultiple));
  std::vector<Rect> tiles;
  for (int top = 0; top < size.height; top += side) {
    for (int left = 0; left < size.width; left += side)
      tiles.push_back(overlap(all, {left, top, side, side}));
  }
  return tiles;
}

Rect takeNearest(std::vector<Rect>& tiles, Point point) {
  const auto nearest = std::ranges::min_element(tiles, {}, [&](const Rect& tile) {
    return std::hypot(tile.left + tile.width / 2.0 - point.x, tile.top + tile.height / 2.0 - point.y);
  });
  const Rect tile = *nearest;
  tiles.erase(nearest);
  return tile;
}

}  // namespace lyapunov::explorer
