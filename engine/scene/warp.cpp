#include "engine/scene/warp.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/scene/direction.hpp"
#include "engine/scene/framing.hpp"

namespace lyapunov {
namespace {

/// Past this skew, in degrees, the lean magnifies a rounding of the horizontal range more than tenfold.
constexpr double steepSkew = 85;

Rates centreOf(const View& view) { return {view.a.centre(), view.b.centre()}; }

/// The horizontal range times the lean is how the horizontal rate changes up the picture. A deep range is
/// rounded coarsely, so the skew makes up for it.
View steadied(View view, double wantedSpan) {
  const double span = (view.swapAxes ? view.a : view.b).span();
  if (std::abs(view.skew) > steepSkew && span != 0 && span != wantedSpan) {
    const auto [cos, sin] = direction(view.skew);
    view.skew = angleOf(cos, sin * wantedSpan / span);
  }
  return view;
}

/// Reversing both ranges is half a turn. This writes `view` with ranges that run as `like`'s do.
View runningLike(View view, const View& like) {
  if ((view.a.span() < 0) == (like.a.span() < 0)) return view;
  std::swap(view.a.from, view.a.to);
  std::swap(view.b.from, view.b.to);
  view.rotation += view.rotation > 0 ? -180 : 180;
  return view;
}

/// The Frobenius product of two grids' steps.
double likeness(const Grid& one, const Grid& other) {
  return one.perColumn().a * other.perColumn().a + one.perColumn().b * other.perColumn().b +
         one.perRow().a * other.perRow().a + one.perRow().b * other.perRow().b;
}

}  // namespace

Warp stretchAlong(double x, double y, double along, double across) {
  const double excess = (along - across) / (x * x + y * y);
  return {across + excess * x * x, excess * x * y, excess * x * y, across + excess * y * y};
}

View warped(const View& view, Size size, const Warp& warp) {
  const bool upright = view.rotation == 0 && view.skew == 0;
  if (warp.xy == 0 && warp.yx == 0 && (upright || warp.xx == warp.yy)) {
    return extended(view, 1 / warp.xx, 1 / warp.yy);
  }
  const Grid grid(view, size);
  const double area = warp.xx * warp.yy - warp.xy * warp.yx;
  const auto step = [&](double x, double y) {
    return Rates{(grid.perColumn().a * x + grid.perRow().a * y) / area,
                 (grid.perColumn().b * x + grid.perRow().b * y) / area};
  };
  const Rates right = step(warp.yy, -warp.yx);
  const Rates down = step(-warp.xy, warp.xx);
  // About the origin the spans are not rounded.
  const View shape = runningLike(viewThrough({}, right, down, size, view.swapAxes), view);
  View result = shape;
  result.a = rangeAbout(centreOf(view).a, shape.a.span());
  result.b = rangeAbout(centreOf(view).b, shape.b.span());
  return steadied(result, (view.swapAxes ? shape.a : shape.b).span());
}

View squared(const View& view, Size size) {
  const double pixel = std::sqrt(std::abs(view.a.span())) * std::sqrt(std::abs(view.b.span())) /
                       std::sqrt(static_cast<double>(size.pixels()));
  const auto square = [&](Rates centre, double side, double rotation) {
    const auto range = [&](double middle, const Range& was, bool horizontal) {
      return rangeAbout(middle, std::copysign(side * (horizontal ? size.width : size.height), was.span()));
    };
    return View{range(centre.a, view.a, view.swapAxes), range(centre.b, view.b, !view.swapAxes), rotation, 0,
                view.swapAxes};
  };
  // A square grid at any angle is a sum of these two, so their likenesses give the nearest one's cosine and
  // sine.
  const Grid grid(view, size);
  const double cos = likeness(grid, Grid(square({}, 1, 0), size));
  const double sin = likeness(grid, Grid(square({}, 1, 90), size));
  const double angle = angleOf(std::abs(cos), sin);
  return square(centreOf(view), pixel, cos >= 0 ? angle : std::copysign(180, angle) - angle);
}

View extended(const View& view, double wider, double higher) {
  View result = view;
  Range& across = view.swapAxes ? result.a : result.b;
  Range& up = view.swapAxes ? result.b : result.a;
  const double span = across.span() * wider;
  if (wider != 1) across = rangeAbout(across.centre(), span);
  if (higher != 1) up = rangeAbout(up.centre(), up.span() * higher);
  return steadied(result, span);
}

double roundingBlur(const Scene& scene) {
  const double epsilon = scene.precision == Precision::F64 ? std::numeric_limits<double>::epsilon()
                                                           : std::numeric_limits<float>::epsilon();
  const auto roundings = [&](const Range& range) {
    return std::abs(range.span()) / (epsilon * std::max(std::abs(range.from), std::abs(range.to)));
  };
  // With the other rate held, each rate crosses its range along a line that the skew lengthens or not.
  const View& view = scene.view;
  const Size size = scene.fieldSize();
  return std::max(size.width / roundings(view.swapAxes ? view.a : view.b),
                  size.height / direction(view.skew).cos / roundings(view.swapAxes ? view.b : view.a));
}

}  // namespace lyapunov
