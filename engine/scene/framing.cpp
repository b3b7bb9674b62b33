#include "engine/scene/framing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/scene/direction.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov {

Scene resized(Scene scene, Size size, Fit fit) {
  const Size old = std::exchange(scene.size, size);
  const double widening =
      (static_cast<double>(size.width) * old.height) / (static_cast<double>(size.height) * old.width);
  if (fit == Fit::Stretch || widening == 1) return scene;

  const bool horizontal = (widening > 1) == (fit == Fit::Extend);
  View view = scene.view;
  Range& range = horizontal == view.swapAxes ? view.a : view.b;
  range = rangeAbout(range.centre(), horizontal ? range.span() * widening : range.span() / widening);
  reframe(scene, view);
  return scene;
}

double stretchShift(const View& view, Size from, Size to) {
  // Ranges only scale the shift, so a unit square stands for them.
  const View unit{.a = {0, 1}, .b = {0, 1}, .rotation = view.rotation, .skew = view.skew};
  double shift = 0;
  for (const int right : {0, 1}) {
    const Rates before = Grid(unit, from).at(right * from.width, 0);
    const Rates after = Grid(unit, to).at(right * to.width, 0);
    shift = std::max({shift, std::abs(after.a - before.a), std::abs(after.b - before.b)});
  }
  return shift;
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
