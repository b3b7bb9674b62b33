#include "engine/formats/fractint/par_view.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/scene/direction.hpp"
#include "engine/scene/framing.hpp"

namespace lyapunov {
namespace {

constexpr double screenAspect = 0.75;
/// Fractint takes a view whose shape is this close to the screen's as meant to be the screen's.
constexpr double aspectDrift = 0.02;

double areaOf(const ParFrame& frame) { return frame.across.x * frame.up.y - frame.across.y * frame.up.x; }

ParFrame checked(std::string_view what, const ParFrame& frame) {
  if (!std::isnormal(areaOf(frame))) throw badInput("{}: the view is empty or infinite", what);
  return frame;
}

}  // namespace

ParFrame frameOfCorners(std::string_view what, std::span<const double> numbers) {
  if (numbers.size() != 4 && numbers.size() != 6) {
    throw badInput("{}: expected 4 or 6 numbers, not {}", what, numbers.size());
  }
  const ParVector topLeft{numbers[0], numbers[3]};
  const ParVector bottomRight{numbers[1], numbers[2]};
  const ParVector bottomLeft =
      numbers.size() == 6 ? ParVector{numbers[4], numbers[5]} : ParVector{numbers[0], numbers[2]};
  return checked(what, {.centre = {(topLeft.x + bottomRight.x) / 2, (topLeft.y + bottomRight.y) / 2},
                        .across = {bottomRight.x - bottomLeft.x, bottomRight.y - bottomLeft.y},
                        .up = {topLeft.x - bottomLeft.x, topLeft.y - bottomLeft.y}});
}

ParFrame frameOfCentre(std::string_view what, std::span<const double> numbers) {
  if (numbers.size() < 3 || numbers.size() > 6) {
    throw badInput("{}: expected 3 to 6 numbers, not {}", what, numbers.size());
  }
  const auto optional = [&](std::size_t index) { return index < numbers.size() ? numbers[index] : 0.0; };
  const double height = 2 / numbers[2];
  const double width = height / (screenAspect * (optional(3) == 0 ? 1 : optional(3)));
  const Direction turn = direction(optional(4));
  const Direction skew = direction(optional(5));
  // The picture turns anticlockwise, so its frame turns clockwise on the plane.
  const auto turned = [&](double x, double y) {
    return ParVector{x * turn.cos + y * turn.sin, y * turn.cos - x * turn.sin};
  };
  return checked(what, {.centre = {numbers[0], numbers[1]},
                        .across = turned(width, 0),
                        .up = turned(height * skew.sin / skew.cos, height)});
}

View viewOfFrame(ParFrame frame, Size size, bool swapAxes) {
  ParVector& across = frame.across;
  const double shape = std::abs(areaOf(frame)) / (screenAspect * (across.x * across.x + across.y * across.y));
  if (std::abs(shape - 1) <= aspectDrift) across = {across.x * shape, across.y * shape};

  const auto rates = [&](ParVector vector, double divisor) {
    const double horizontal = vector.x / divisor;
    const double vertical = vector.y / divisor;
    return swapAxes ? Rates{horizontal, vertical} : Rates{vertical, horizontal};
  };
  return viewThrough(rates(frame.centre, 1), rates(across, std::max(size.width - 1, 1)),
                     rates(frame.up, -std::max(size.height - 1, 1)), size, swapAxes);
}

}  // namespace lyapunov
