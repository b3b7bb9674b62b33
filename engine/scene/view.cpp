#include "engine/scene/view.hpp"

#include <cmath>
#include <numbers>

namespace lyapunov {
namespace {

struct Direction {
  double cos;
  double sin;
};

/// libm's sine differs between machines in the last bit, which chaos would make visible. This one is
/// within two roundings everywhere, and exact at right angles.
Direction direction(double degrees) {
  constexpr int lastTaylorTerm = 20;  // (pi/4)^20 / 20! is far below a double's rounding.
  const double turned = std::fmod(degrees, 360.0);
  const double quarters = std::round(turned / 90);
  const double angle = (turned - 90 * quarters) * (std::numbers::pi / 180);
  Direction result{1, 1};
  for (int n = lastTaylorTerm; n > 0; n -= 2) {
    result.cos = 1 - result.cos * angle * angle / (n * (n - 1));
    result.sin = 1 - result.sin * angle * angle / (n * (n + 1));
  }
  result.sin *= angle;
  for (int left = (static_cast<int>(quarters) + 4) % 4; left > 0; --left) result = {-result.sin, result.cos};
  return result;
}

}  // namespace

Grid::Grid(const View& view, Size size)
    : size_(size),
      horizontal_(view.swapAxes ? view.a : view.b),
      vertical_(view.swapAxes ? view.b : view.a),
      swapAxes_(view.swapAxes) {
  const auto [cos, sin] = direction(view.rotation);
  const Direction skew = direction(view.skew);
  const double lean = skew.sin / skew.cos;
  turn_ = {{{cos - lean * sin, -sin - lean * cos}, {sin, cos}}};
}

Rates Grid::ordered(double horizontal, double vertical) const {
  return swapAxes_ ? Rates{horizontal, vertical} : Rates{vertical, horizontal};
}

Rates Grid::columnTerm(double x) const {
  const double middle = size_.width / 2.0;
  return ordered(horizontal_.from + horizontal_.span() * (middle + turn_[0][0] * (x - middle)) / size_.width,
                 -vertical_.span() * (turn_[1][0] * (x - middle)) / size_.height);
}

Rates Grid::rowTerm(double y) const {
  const double middle = size_.height / 2.0;
  return ordered(horizontal_.span() * (turn_[0][1] * (y - middle)) / size_.width,
                 vertical_.to - vertical_.span() * (middle + turn_[1][1] * (y - middle)) / size_.height);
}

Rates Grid::at(double x, double y) const {
  const Rates column = columnTerm(x);
  const Rates row = rowTerm(y);
  return {row.a + column.a, row.b + column.b};
}

Rates Grid::perColumn() const {
  return ordered(horizontal_.span() * turn_[0][0] / size_.width,
                 -vertical_.span() * turn_[1][0] / size_.height);
}

Rates Grid::perRow() const {
  return ordered(horizontal_.span() * turn_[0][1] / size_.width,
                 -vertical_.span() * turn_[1][1] / size_.height);
}

}  // namespace lyapunov
