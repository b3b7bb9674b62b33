#include "engine/colour/stops.hpp"

#include <algorithm>

namespace lyapunov {
namespace {

void listPositions(Gradient& gradient) {
  std::vector<double> positions(gradient.colours.size());
  for (std::size_t index = 0; index < positions.size(); ++index)
    positions[index] = tidyPosition(gradient.positionOf(index));
  gradient.positions = std::move(positions);
}

/// Among stops at the same position, it goes as near to `wanted` as it can.
std::size_t insertStop(Gradient& gradient, Rgb colour, double position, std::size_t wanted) {
  position = tidyPosition(std::clamp(position, 0.0, 1.0));
  const auto start = gradient.positions.begin();
  const auto [first, last] = std::equal_range(start, gradient.positions.end(), position);
  const auto index = std::clamp(static_cast<std::ptrdiff_t>(wanted), first - start, last - start);
  gradient.positions.insert(start + index, position);
  gradient.colours.insert(gradient.colours.begin() + index, colour);
  return index;
}

}  // namespace

StopCurve::StopCurve(const Gradient& gradient) : stepped_(gradient.stepped), colours_(gradient.colours) {
  for (const Rgb colour : colours_) {
    positions_.push_back(gradient.positionOf(positions_.size()));
    oklab_.push_back(oklabOf(colour));
  }
}

Light StopCurve::at(double position) const {
  const std::size_t next = std::ranges::upper_bound(positions_, position) - positions_.begin();
  if (next == 0) return lightOf(colours_.front());
  const double from = positions_[next - 1];
  if (stepped_ || next == colours_.size() || position == from) return lightOf(colours_[next - 1]);
  return lightOf(mix(oklab_[next - 1], oklab_[next], (position - from) / (positions_[next] - from)));
}

std::size_t addStop(Gradient& gradient, double position) {
  const Rgb colour = nearestRgb(StopCurve(gradient).at(position));
  listPositions(gradient);
  return insertStop(gradient, colour, position, gradient.colours.size());
}

std::size_t moveStop(Gradient& gradient, std::size_t index, double position) {
  const Rgb colour = gradient.colours.at(index);
  removeStop(gradient, index);
  return insertStop(gradient, colour, position, index);
}

void removeStop(Gradient& gradient, std::size_t index) {
  listPositions(gradient);
  gradient.colours.erase(gradient.colours.begin() + static_cast<std::ptrdiff_t>(index));
  gradient.positions.erase(gradient.positions.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace lyapunov
