#include "app/explorer/model/frame.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/numerics/unbounded.hpp"

namespace lyapunov::explorer {
namespace {

/// A picture this close to the pixel grid cannot be told from one on it.
constexpr double alignedWithin = 0.05;

/// The step in pixels that changes the rates by `change`. The products are tiny, and nearly cancel.
Point stepFor(const Grid& grid, Rates change) {
  const auto crossed = [](Rates one, Rates other) {
    const auto wide = Unbounded<Wide>::of;
    return wide(one.a) * wide(other.b) - wide(one.b) * wide(other.a);
  };
  const Rates across = grid.perColumn();
  const Rates down = grid.perRow();
  const Unbounded<Wide> determinant = crossed(across, down);
  return {static_cast<double>((crossed(change, down) / determinant).number()),
          static_cast<double>((crossed(across, change) / determinant).number())};
}

/// Differences come first, since they are exact in a deep zoom and sums are not.
double betweenCentres(const Range& from, const Range& to) {
  return ((to.from - from.from) + (to.to - from.to)) / 2;
}

Point offsetTo(const Frame& frame, const View& other) {
  const Point step = stepFor(Grid(frame.view, frame.size),
                             {betweenCentres(frame.view.a, other.a), betweenCentres(frame.view.b, other.b)});
  return {frame.centre().x + step.x, frame.centre().y + step.y};
}

}  // namespace

Point Frame::pointOf(Rates rates) const { return offsetTo(*this, {{rates.a, rates.a}, {rates.b, rates.b}}); }

Projection::Projection(const Frame& from, const Frame& to) {
  const Grid source(from.view, from.size);
  const Grid target(to.view, to.size);
  perColumn_ = stepFor(target, source.perColumn());
  perRow_ = stepFor(target, source.perRow());
  origin_ = offsetTo(to, from.view);
  origin_ = (*this)({-from.centre().x, -from.centre().y});
}

Point Projection::operator()(Point point) const {
  return {origin_.x + perColumn_.x * point.x + perRow_.x * point.y,
          origin_.y + perColumn_.y * point.x + perRow_.y * point.y};
}

double Projection::magnification() const {
  return std::max(std::hypot(perColumn_.x, perColumn_.y), std::hypot(perRow_.x, perRow_.y));
}

std::optional<Rect> Projection::shifted(const Rect& area) const {
  constexpr double farthest = 1e8;  // Keeps the result within an int.
  const Point shift{std::round(origin_.x), std::round(origin_.y)};
  if (!(std::hypot(shift.x, shift.y) < farthest)) return std::nullopt;
  for (const int x : {area.left, area.left + area.width}) {
    for (const int y : {area.top, area.top + area.height}) {
      const Point landed = (*this)({1.0 * x, 1.0 * y});
      if (!(std::hypot(landed.x - x - shift.x, landed.y - y - shift.y) < alignedWithin)) return std::nullopt;
    }
  }
  return Rect{area.left + static_cast<int>(shift.x), area.top + static_cast<int>(shift.y), area.width,
              area.height};
}

std::array<Point, 4> cornersOf(Rect area, const Frame& from, const Frame& to) {
  const Projection project(from, to);
  const std::optional<Rect> shifted = project.shifted(area);
  area = shifted.value_or(area);
  const double left = area.left;
  const double top = area.top;
  std::array<Point, 4> corners{{{left, top},
                                {left + area.width, top},
                                {left + area.width, top + area.height},
                                {left, top + area.height}}};
  if (!shifted) std::transform(corners.begin(), corners.end(), corners.begin(), project);
  return corners;
}

Rect overlap(const Rect& first, const Rect& second) {
  const int left = std::max(first.left, second.left);
  const int top = std::max(first.top, second.top);
  const int right = std::min(first.left + first.width, second.left + second.width);
  const int bottom = std::min(first.top + first.height, second.top + second.height);
  return right > left && bottom > top ? Rect{left, top, right - left, bottom - top} : Rect{};
}

std::vector<Rect> without(const std::vector<Rect>& areas, const Rect& hole) {
  std::vector<Rect> left;
  for (const Rect& area : areas) {
    const Rect cut = overlap(area, hole);
    if (cut.pixels() == 0) {
      left.push_back(area);
      continue;
    }
    const int right = cut.left + cut.width;
    const int bottom = cut.top + cut.height;
    for (const Rect& side : {Rect{area.left, area.top, area.width, cut.top - area.top},
                             Rect{area.left, bottom, area.width, area.top + area.height - bottom},
                             Rect{area.left, cut.top, cut.left - area.left, cut.height},
                             Rect{right, cut.top, area.left + area.width - right, cut.height}}) {
      if (side.pixels() > 0) left.push_back(side);
    }
  }
  return left;
}

std::vector<Rect> joined(std::vector<Rect> areas) {
  // Downwards, and then the same again with the axes exchanged.
  for (int axis = 0; axis < 2; ++axis) {
    std::ranges::sort(areas, {},
                      [](const Rect& area) { return std::tuple(area.left, area.width, area.top); });
    std::vector<Rect> fewer;
    for (const Rect& area : areas) {
      Rect* above = fewer.empty() ? nullptr : &fewer.back();
      if (above != nullptr &&
          area == Rect{above->left, above->top + above->height, above->width, area.height}) {
        above->height += area.height;
      } else {
        fewer.push_back(area);
      }
    }
    for (Rect& area : fewer) area = {area.top, area.left, area.height, area.width};
    areas = std::move(fewer);
  }
  return areas;
}

}  // namespace lyapunov::explorer
