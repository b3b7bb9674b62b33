#include "engine/scene/view.hpp"

#include "engine/scene/direction.hpp"

namespace lyapunov {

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

Grid Grid::withSize(Size size) const {
  Grid grid = *this;
  grid.size_ = size;
  return grid;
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
