#pragma once

#include <algorithm>
#include <cmath>

#include "app/explorer/model/frame.hpp"

namespace lyapunov::explorer {

/// A box that keys move and size. It is kept in shares of the window, and its centre stays inside.
class KeyBox {
 public:
  /// A step is an eighth of the box, so that a small one is placed finely.
  void move(Point steps) {
    centre_ = {std::clamp(centre_.x + steps.x * std::max(sides_.x / 8, leastSide), 0.0, 1.0),
               std::clamp(centre_.y + steps.y * std::max(sides_.y / 8, leastSide), 0.0, 1.0)};
  }

  /// Four steps double a side.
  void grow(Point steps) {
    sides_ = {std::clamp(sides_.x * std::exp2(steps.x / 4), leastSide, 1.0),
              std::clamp(sides_.y * std::exp2(steps.y / 4), leastSide, 1.0)};
  }

  /// The top left corner and the bottom right, in pixels.
  std::array<Point, 2> corners(Size window) const {
    const auto corner = [&](double way) {
      return Point{(centre_.x + way * sides_.x) * window.width, (centre_.y + way * sides_.y) * window.height};
    };
    return {corner(-0.5), corner(0.5)};
  }

 private:
  static constexpr double leastSide = 1.0 / 128;

  Point centre_{0.5, 0.5};
  Point sides_{0.5, 0.5};
};

}  // namespace lyapunov::explorer
