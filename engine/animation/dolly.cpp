#include "engine/animation/dolly.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/geometric.hpp"

namespace lyapunov {
namespace {

/// A turning view pivots on its still point only if that is within this many frames' widths and heights of
/// the centre. About a point further off it would swing far wide of both keyframes.
constexpr double farthestPivot = 1.5;
/// The share over which a velocity is measured. It balances truncation against rounding.
constexpr double velocityStep = 0x1p-26;

/// In pixels right of the centre and below it.
using Offset = std::array<double, 2>;

Rates operator-(Rates one, Rates other) { return {one.a - other.a, one.b - other.b}; }

/// The change in the rates for a pixel to the right, and for one down.
struct ScreenAxes {
  Rates right;
  Rates down;

  Rates over(Offset offset) const {
    return {right.a * offset[0] + down.a * offset[1], right.b * offset[0] + down.b * offset[1]};
  }
  Offset offsetFor(Rates change) const {
    const double determinant = right.a * down.b - down.a * right.b;
    return {(change.a * down.b - down.a * change.b) / determinant,
            (right.a * change.b - change.a * right.b) / determinant};
  }
};

ScreenAxes axesOf(const Pose& pose, Size size) {
  const Grid grid({{0, pose.span.a}, {0, pose.span.b}, pose.rotation, pose.skew, pose.swapAxes}, size);
  return {grid.perColumn(), grid.perRow()};
}

bool isWithin(Offset offset, double frames, Size size) {
  return std::abs(offset[0]) <= frames * size.width && std::abs(offset[1]) <= frames * size.height;
}

double excessOf(double one, double other) {
  return std::abs(other - one) / std::min(std::abs(one), std::abs(other));
}

}  // namespace

Pose Pose::of(const View& view) {
  return {{view.a.centre(), view.b.centre()},
          {view.a.span(), view.b.span()},
          view.rotation,
          view.skew,
          view.swapAxes};
}

View Pose::view() const {
  return {rangeAbout(centre.a, span.a), rangeAbout(centre.b, span.b), rotation, skew, swapAxes};
}

Pose Pose::drifted(const Drift& drift) const {
  return {{centre.a + drift[PanA] * std::abs(span.a), centre.b + drift[PanB] * std::abs(span.b)},
          {span.a * naturalExp(drift[GrowA]), span.b * naturalExp(drift[GrowB])},
          rotation + drift[Turn],
          skew + drift[Lean],
          swapAxes};
}

double Pose::offsetOf(Rates rates, Size size) const {
  Pose unit = *this;  // So that no product of two spans can underflow.
  unit.span = {1, 1};
  const auto [right, down] =
      axesOf(unit, size).offsetFor({(rates.a - centre.a) / span.a, (rates.b - centre.b) / span.b});
  return std::max(std::abs(right) / size.width, std::abs(down) / size.height);
}

double Pose::zoomTo(const Pose& other) const {
  return std::sqrt(span.a / other.span.a) * std::sqrt(span.b / other.span.b);
}

double apparentLength(const Drift& drift, Size size, bool swapAxes) {
  const auto squared = [](double value) { return value * value; };
  const double upright = squared(size.height) / (squared(size.width) + squared(size.height));
  const double alongA = swapAxes ? 1 - upright : upright;
  constexpr double radians = std::numbers::pi / 180;
  // The mean square of a pixel's distance from the centre is a twelfth of the side's square.
  return std::sqrt(alongA * (12 * squared(drift[PanA]) + squared(drift[GrowA])) +
                   (1 - alongA) * (12 * squared(drift[PanB]) + squared(drift[GrowB])) +
                   squared(drift[Turn] * radians) + upright * squared(drift[Lean] * radians));
}

Dolly::Dolly(const Pose& from, const Pose& to, Size size)
    : ends_{from, to},
      size_(size),
      growth_{logOfOnePlus(excessOf(from.span.a, to.span.a)),
              logOfOnePlus(excessOf(from.span.b, to.span.b))} {
  if (from.rotation == to.rotation && from.skew == to.skew) return;
  const ScreenAxes first = axesOf(from, size);
  const ScreenAxes last = axesOf(to, size);
  const Offset pivot =
      ScreenAxes{first.right - last.right, first.down - last.down}.offsetFor(to.centre - from.centre);
  if (isWithin(pivot, farthestPivot, size)) pivot_ = pivot;
}

Pose Dolly::at(double share) const {
  const auto& [from, to] = ends_;
  Pose pose = from;
  pose.rotation += (to.rotation - from.rotation) * share;
  pose.skew += (to.skew - from.skew) * share;
  for (const auto axis : {&Rates::a, &Rates::b}) {
    // Measured from the narrow end, an error is small beside the span however deep the zoom.
    const bool inwards = std::abs(from.span.*axis) > std::abs(to.span.*axis);
    const Pose& narrow = inwards ? to : from;
    const Pose& wide = inwards ? from : to;
    const double part = inwards ? 1 - share : share;
    const double excess = excessOf(from.span.*axis, to.span.*axis);
    const double grown = expLessOne(growth_.*axis * part);
    // The centre covers the same part of its way as the span does of its own, which keeps one value still.
    pose.centre.*axis = narrow.centre.*axis +
                        (wide.centre.*axis - narrow.centre.*axis) * (excess == 0 ? part : grown / excess);
    pose.span.*axis = narrow.span.*axis + narrow.span.*axis * grown;
  }
  if (pivot_) {
    const Pose& narrow = from.zoomTo(to) < 1 ? from : to;
    pose.centre = narrow.centre - (axesOf(pose, size_).over(*pivot_) - axesOf(narrow, size_).over(*pivot_));
  }
  return pose;
}

Drift Dolly::velocity(int which) const {
  Dolly local = *this;  // About its own centre, a small pan is not lost in rounding.
  for (Pose& pose : local.ends_) pose.centre = pose.centre - end(which).centre;
  const Pose before = local.at(which - velocityStep);
  const Pose after = local.at(which + velocityStep);
  const Rates pan = after.centre - before.centre;
  const Rates span = end(which).span;
  const auto& [from, to] = ends_;
  return {pan.a / std::abs(span.a) / (2 * velocityStep),
          pan.b / std::abs(span.b) / (2 * velocityStep),
          std::copysign(growth_.a, std::abs(to.span.a) - std::abs(from.span.a)),
          std::copysign(growth_.b, std::abs(to.span.b) - std::abs(from.span.b)),
          to.rotation - from.rotation,
          to.skew - from.skew};
}

}  // namespace lyapunov
