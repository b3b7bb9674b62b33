#include "engine/animation/view_path.hpp"
#include "engine/base/error.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace lyapunov {
namespace {

/// A turning view pivots on its still point only if that is within this many frames' widths and heights of
/// the centre. About a point further off it would swing far wide of both keyframes.
constexpr double farthestPivot = 1.5;
/// Keeps the ratio of two spans, and all that is derived from it, finite.
constexpr double greatestZoom = 1e300;

/// (1 + excess)^share - 1 for a share from 0 to 1, accurate even when it is tiny. libm's pow differs between
/// machines, so this multiplies the repeated square roots that the share's binary digits select.
double grown(double excess, double share) {
  if (share >= 1) return excess;
  double result = 0;
  while (share > 0) {
    excess /= 1 + std::sqrt(1 + excess);
    share *= 2;
    if (share < 1) continue;
    share -= 1;
    result += excess + result * excess;
  }
  return result;
}

bool runOpposite(const Range& one, const Range& other) { return (one.span() < 0) != (other.span() < 0); }

/// The centre covers the same part of its way as the span does of its own, which keeps one value still.
struct AxisPlace {
  double centre;
  double span;
};

AxisPlace axisBetween(const Range& from, const Range& to, double share) {
  // Measured from the narrow end, an error is small beside the span however deep the zoom.
  if (std::abs(from.span()) > std::abs(to.span())) return axisBetween(to, from, 1 - share);
  const double excess = (to.span() - from.span()) / from.span();
  const double growth = grown(excess, share);
  return {from.centre() + (to.centre() - from.centre()) * (excess == 0 ? share : growth / excess),
          from.span() + from.span() * growth};
}

/// In pixels from the centre.
struct Offset {
  double right;
  double down;
};

Rates changeOver(const Grid& grid, Offset offset) {
  const Rates across = grid.perColumn();
  const Rates down = grid.perRow();
  return {across.a * offset.right + down.a * offset.down, across.b * offset.right + down.b * offset.down};
}

std::optional<Offset> pivotOf(const View& from, const View& to, Size size) {
  const auto gap = [first = Grid(from, size), second = Grid(to, size)](Offset offset) {
    const Rates one = changeOver(first, offset);
    const Rates other = changeOver(second, offset);
    return Rates{one.a - other.a, one.b - other.b};
  };
  const Rates right = gap({1, 0});
  const Rates down = gap({0, 1});
  const Rates shift{to.a.centre() - from.a.centre(), to.b.centre() - from.b.centre()};
  const double determinant = right.a * down.b - down.a * right.b;
  const Offset pivot{(shift.a * down.b - down.a * shift.b) / determinant,
                     (right.a * shift.b - shift.a * right.b) / determinant};
  const bool near = std::abs(pivot.right) <= farthestPivot * size.width &&
                    std::abs(pivot.down) <= farthestPivot * size.height;
  return near ? std::optional(pivot) : std::nullopt;
}

/// Reversing both ranges is half a turn. This writes `view` with ranges that run as `other`'s do.
View alignedWith(View view, const View& other) {
  if (!runOpposite(view.a, other.a)) return view;
  std::swap(view.a.from, view.a.to);
  std::swap(view.b.from, view.b.to);
  view.rotation += view.rotation > other.rotation ? -180 : 180;
  return view;
}

}  // namespace

void requirePath(const View& from, const View& to) {
  if (from.swapAxes != to.swapAxes) {
    throw badInput("only one has swapped axes")
        .advise("give {} or {} for both", {{"swap_axes"}, {"no_swap_axes"}});
  }
  if (runOpposite(from.a, to.a) != runOpposite(from.b, to.b)) {
    throw badInput("one is mirrored and the other is not; reverse a range in one of them");
  }
  for (const double ratio : {from.a.span() / to.a.span(), from.b.span() / to.b.span()}) {
    if (std::abs(ratio) > greatestZoom || std::abs(ratio) < 1 / greatestZoom) {
      throw badInput("the zoom between them is more than 1e300 times; put another keyframe between them");
    }
  }
}

View viewBetween(const View& from, View to, Size size, double share) {
  to = alignedWith(to, from);
  View view = from;
  view.rotation += (to.rotation - from.rotation) * share;
  view.skew = std::clamp(from.skew + (to.skew - from.skew) * share, std::min(from.skew, to.skew),
                         std::max(from.skew, to.skew));
  if (from.a == to.a && from.b == to.b) return view;

  AxisPlace a = axisBetween(from.a, to.a, share);
  AxisPlace b = axisBetween(from.b, to.b, share);
  const bool turns = from.rotation != to.rotation || from.skew != to.skew;
  if (const std::optional<Offset> pivot = turns ? pivotOf(from, to, size) : std::nullopt) {
    const View& narrow =
        std::abs(from.a.span() / to.a.span()) < std::abs(to.b.span() / from.b.span()) ? from : to;
    view.a = {0, a.span};
    view.b = {0, b.span};
    const Rates there = changeOver(Grid(narrow, size), *pivot);
    const Rates here = changeOver(Grid(view, size), *pivot);
    a.centre = narrow.a.centre() + (there.a - here.a);
    b.centre = narrow.b.centre() + (there.b - here.b);
  }
  view.a = rangeAbout(a.centre, a.span);
  view.b = rangeAbout(b.centre, b.span);
  return view;
}

View turnedNearest(View view, const View& other) {
  const double turns = (other.rotation - view.rotation) / 360;
  // Half a turn goes back the way that it came.
  view.rotation += 360 * std::copysign(std::ceil(std::abs(turns) - 0.5), turns);
  return view;
}

}  // namespace lyapunov
