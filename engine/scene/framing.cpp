#include "engine/scene/framing.hpp"

#include <cmath>
#include <utility>

#include "engine/scene/direction.hpp"

namespace lyapunov {

Scene resized(Scene scene, Size size, Fit fit) {
  const Size old = std::exchange(scene.size, size);
  const double widening =
      (static_cast<double>(size.width) * old.height) / (static_cast<double>(size.height) * old.width);
  if (fit == Fit::Stretch || widening == 1) return scene;

  const bool horizontal = (widening > 1) == (fit == Fit::Extend);
  Range& range = horizontal == scene.view.swapAxes ? scene.view.a : scene.view.b;
  range = rangeAbout(range.centre(), horizontal ? range.span() * widening : range.span() / widening);
  return scene;
}

View viewThrough(Rates centre, Rates perColumn, Rates perRow, Size size, bool swapAxes) {
  const auto horizontal = swapAxes ? &Rates::a : &Rates::b;
  const auto vertical = swapAxes ? &Rates::b : &Rates::a;

  // Skew leaves the vertical rate alone, so that rate's gradient gives the rotation.
  const double upwards = perRow.*vertical > 0 ? -1 : 1;
  const double rotation = angleOf(-upwards * (perRow.*vertical), -upwards * (perColumn.*vertical));
  const auto [cos, sin] = direction(rotation);
  const double pixelHeight = -(perColumn.*vertical) * sin - (perRow.*vertical) * cos;
  const double pixelWidth = (perColumn.*horizontal) * cos - (perRow.*horizontal) * sin;
  const double lean = -((perColumn.*horizontal) * sin + (perRow.*horizontal) * cos) / pixelWidth;

  const Range across = rangeAbout(centre.*horizontal, pixelWidth * size.width);
  const Range up = rangeAbout(centre.*vertical, pixelHeight * size.height);
  return {.a = swapAxes ? across : up,
          .b = swapAxes ? up : across,
          .rotation = rotation,
          .skew = angleOf(1, lean),
          .swapAxes = swapAxes};
}

}  // namespace lyapunov
