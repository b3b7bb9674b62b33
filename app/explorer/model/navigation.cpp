#include "app/explorer/model/navigation.hpp"

#include <cmath>

namespace lyapunov::explorer {
namespace {

Range movedBy(const Range& range, double change) { return {range.from + change, range.to + change}; }

Range scaledAbout(const Range& range, double fixed, double scale) {
  return {fixed + (range.from - fixed) * scale, fixed + (range.to - fixed) * scale};
}

}  // namespace

View panned(const Frame& frame, Point shift) {
  const Grid grid(frame.view, frame.size);
  View view = frame.view;
  view.a = movedBy(view.a, -grid.perColumn().a * shift.x - grid.perRow().a * shift.y);
  view.b = movedBy(view.b, -grid.perColumn().b * shift.x - grid.perRow().b * shift.y);
  return view;
}

View zoomed(const Frame& frame, Point anchor, double factor) {
  if (frame.view.skew != 0) return warpedAbout(frame, anchor, {factor, 0, 0, factor});
  const Rates fixed = frame.ratesAt(anchor);
  View view = frame.view;
  view.a = scaledAbout(view.a, fixed.a, 1 / factor);
  view.b = scaledAbout(view.b, fixed.b, 1 / factor);
  return view;
}

View turned(const View& view, double degrees) {
  // Turns that undo each other should give an upright view again, which renders faster.
  constexpr double stepsPerDegree = 1e6;
  View result = view;
  result.rotation =
      std::round(std::remainder(view.rotation + degrees, 360.0) * stepsPerDegree) / stepsPerDegree + 0.0;
  return result;
}

View warpedAbout(const Frame& frame, Point anchor, const Warp& warp) {
  const double x = anchor.x - frame.centre().x;
  const double y = anchor.y - frame.centre().y;
  return panned({warped(frame.view, frame.size, warp), frame.size},
                {x - warp.xx * x - warp.xy * y, y - warp.yx * x - warp.yy * y});
}

Frame inWindow(const Frame& frame, Size window) {
  return {
      extended(frame.view, 1.0 * window.width / frame.size.width, 1.0 * window.height / frame.size.height),
      window};
}

Frame coarsened(const Frame& frame, int divisor) {
  const auto [width, height] = frame.size;
  Frame coarse{frame.view, {divideUp(width, divisor), divideUp(height, divisor)}};
  if (frame.view.rotation == 0 && frame.view.skew == 0) return coarse;
  // A turned view depends on its frame's shape, so its pixels must stay square and overhang the edges.
  coarse.size = {coarse.size.width + 1, coarse.size.height + 1};
  coarse.view = extended(frame.view, 1.0 * coarse.size.width * divisor / width,
                         1.0 * coarse.size.height * divisor / height);
  return coarse;
}

}  // namespace lyapunov::explorer
