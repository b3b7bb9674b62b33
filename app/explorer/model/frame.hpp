#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/scene/view.hpp"

namespace lyapunov::explorer {

/// In pixels from the top left corner.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

/// A view as it fills a window.
struct Frame {
  View view;
  Size size;

  Point centre() const { return {size.width / 2.0, size.height / 2.0}; }
  Rect bounds() const { return {0, 0, size.width, size.height}; }
  Rates ratesAt(Point point) const { return Grid(view, size).at(point.x, point.y); }
  Point pointOf(Rates rates) const;
  bool operator==(const Frame&) const = default;
};

/// Takes a point of one frame to the point of another that has the same rates.
class Projection {
 public:
  Projection(const Frame& from, const Frame& to);

  Point operator()(Point point) const;
  /// How many pixels long the longer side of a pixel becomes.
  double magnification() const;
  /// Where `area` lands, if the frames differ by a shift of whole pixels and no more.
  std::optional<Rect> shifted(const Rect& area) const;

 private:
  Point origin_;
  Point perColumn_;
  Point perRow_;
};

/// Where an area of one frame lies in another, clockwise from its top left. It snaps to pixels if it can.
std::array<Point, 4> cornersOf(Rect area, const Frame& from, const Frame& to);

Rect overlap(const Rect& first, const Rect& second);

/// What is left of `areas` without `hole`.
std::vector<Rect> without(const std::vector<Rect>& areas, const Rect& hole);

/// The same pixels, with rectangles that share a whole side made one.
std::vector<Rect> joined(std::vector<Rect> areas);

}  // namespace lyapunov::explorer
