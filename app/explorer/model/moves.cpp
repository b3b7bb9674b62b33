#include "app/explorer/model/moves.hpp"

#include <cmath>

#include "app/explorer/model/navigation.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::explorer {
namespace {

/// Nothing is left to see long before this, and the way back would be long.
constexpr double widestSpan = 1e6;

Scene withView(const Explorer& explorer, const View& view) {
  Scene scene = explorer.scene();
  scene.view = view;
  // A picture turns rigidly in a frame of its own shape, so a file must have the window's to show the same.
  if (view.rotation != 0 || view.skew != 0) scene.size = shapedLike(scene.size, explorer.shown().size);
  return scene;
}

bool isResolved(const Explorer& explorer, const View& view) {
  Scene scene = withView(explorer, view);
  if (!resolves(scene)) return false;
  scene.size = explorer.shown().size;
  scene.samples = 1;
  return resolves(scene);
}

void tellOfLimit(Explorer& explorer) {
  const bool wide = explorer.scene().precision == Precision::F64;
  explorer.notices.problem(
      wide ? "This is the limit of f64: closer in, neighbouring pixels would have the same rates"
           : "This is the limit of f32. Switch to f64 to zoom further");
}

/// Zooms a frame that need not be the explorer's.
void zoomFrame(Explorer& explorer, const Frame& frame, Point anchor, double factor,
               std::string_view gesture) {
  View view = zoomed(frame, anchor, factor);
  if (factor < 1 && std::max(std::abs(view.a.span()), std::abs(view.b.span())) > widestSpan) {
    return explorer.notices.problem("This is as far out as the explorer goes");
  }
  if (!isResolved(explorer, view)) {
    tellOfLimit(explorer);
    while (factor > 1.01 && !isResolved(explorer, view))
      view = zoomed(frame, anchor, factor = std::sqrt(factor));
    if (!isResolved(explorer, view)) return;
  }
  setView(explorer, view, gesture);
}

}  // namespace

void setView(Explorer& explorer, const View& view, std::string_view gesture) {
  explorer.attempt([&] { explorer.go(withView(explorer, view), gesture); });
}

void pan(Explorer& explorer, Point shift) {
  const Point whole{std::round(shift.x), std::round(shift.y)};
  if (whole == Point{}) return;
  const View view = panned(explorer.frame(), whole);
  if (!isResolved(explorer, view)) return tellOfLimit(explorer);
  setView(explorer, view, panGesture);
}

void zoom(Explorer& explorer, Point anchor, double factor) {
  zoomFrame(explorer, explorer.frame(), anchor, factor, "zoom");
}

void zoomToBox(Explorer& explorer, Point first, Point second) {
  const Frame frame = explorer.frame();
  const Point centre = frame.centre();
  const View centred =
      panned(frame, {centre.x - (first.x + second.x) / 2, centre.y - (first.y + second.y) / 2});
  const double factor = std::min(frame.size.width / std::max(1.0, std::abs(second.x - first.x)),
                                 frame.size.height / std::max(1.0, std::abs(second.y - first.y)));
  zoomFrame(explorer, {centred, frame.size}, centre, factor, {});
}

void turn(Explorer& explorer, double degrees) {
  setView(explorer, turned(explorer.frame().view, degrees), "turn");
}

}  // namespace lyapunov::explorer
