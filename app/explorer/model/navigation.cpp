#include "app/explorer/model/navigation.hpp"

#include <algorithm>
#include <cmath>

namespace lyapunov::explorer {
namespace {

Range movedBy(const Range& range, double change) { return {range.from + change, range.to + change}; }

Range scaledAbout(const Range& range, double fixed, double scale) {
  return {fixed + (range.from - fixed) * scale, fixed + (range.to - fixed) * scale};
}

Range widened(const Range& range, double scale) { return scaledAbout(range, range.centre(), scale); }

}  // namespace

View panned(const Frame& frame, Point shift) {
  const Grid grid(frame.view, frame.size);
  View view = frame.view;
  view.a = movedBy(view.a, -grid.perColumn().a * shift.x - grid.perRow().a * shift.y);
  view.b = movedBy(view.b, -grid.perColumn().b * shift.x - grid.perRow().b * shift.y);
  return view;
}

View zoomed(const Frame& frame, Point anchor, double factor) {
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

View withSquarePixels(const Frame& frame) {
  View view = frame.view;
  const double perA = std::abs(view.a.span()) / (view.swapAxes ? frame.size.width : frame.size.height);
  const double perB = std::abs(view.b.span()) / (view.swapAxes ? frame.size.height : frame.size.width);
  Range& narrow = perA < perB ? view.a : view.b;
  narrow = widened(narrow, std::max(perA, perB) / std::min(perA, perB));
  return view;
}

Frame coarsened(const Frame& frame, int divisor) {
  const auto [width, height] = frame.size;
  Frame coarse{frame.view, {divideUp(width, divisor), divideUp(height, divisor)}};
  if (frame.view.rotation == 0 && frame.view.skew == 0) return coarse;
  // A turned view depends on its frame's shape, so its pixels must stay square and overhang the edges.
  coarse.size = {coarse.size.width + 1, coarse.size.height + 1};
  Range& across = frame.view.swapAxes ? coarse.view.a : coarse.view.b;
  Range& up = frame.view.swapAxes ? coarse.view.b : coarse.view.a;
  across = widened(across, 1.0 * coarse.size.width * divisor / width);
  up = widened(up, 1.0 * coarse.size.height * divisor / height);
  return coarse;
}

}  // namespace lyapunov::explorer
