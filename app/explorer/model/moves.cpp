#include "app/explorer/model/moves.hpp"

#include <algorithm>
#include <cmath>

#include "app/explorer/model/navigation.hpp"
#include "engine/base/error.hpp"

namespace lyapunov::explorer {
namespace {

/// Nothing is left to see long before this, and the way back would be long.
constexpr double widestSpan = 1e6;

double longerSpan(const View& view) { return std::max(std::abs(view.a.span()), std::abs(view.b.span())); }

std::string precisionLimit(const Explorer& explorer) {
  return explorer.scene().precision == Precision::F64
             ? "This is the limit of f64: closer in, neighbouring pixels would have the same rates"
             : "This is the limit of f32. Switch to f64 to zoom further";
}

/// The limit that a view is past, if any. A picture that was opened past one can still come back.
std::optional<std::string> limitOn(const Explorer& explorer, const View& view) {
  const Frame now = explorer.frame();
  if (!(longerSpan(view) <= std::max(widestSpan, longerSpan(now.view)))) {
    return "This is as far out as the explorer goes";
  }
  if (!(std::abs(view.skew) <= maxSkew)) return "This is as far as the picture can be skewed";
  Scene window = explorer.shown();
  window.view = view;
  window.setSamples(1);
  const Scene file = asSeen(explorer.scene(), frameOf(window));
  if (!resolves(window) || !resolves(file)) return precisionLimit(explorer);
  const bool blurs = view.skew != 0 && roundingBlur(file) > std::max(1.0, roundingBlur(explorer.scene()));
  return blurs ? std::optional(precisionLimit(explorer)) : std::nullopt;
}

/// Goes to a view, or says which limit it is past.
void moveWithinLimits(Explorer& explorer, const View& view, std::string_view gesture = {}) {
  if (const auto limit = limitOn(explorer, view)) return explorer.notices.problem(*limit);
  setView(explorer, view, gesture);
}

/// Goes to `path(1)`, or as far towards it from `path(0)` as the limits allow.
void moveAlong(Explorer& explorer, const std::function<View(double)>& path, std::string_view gesture = {}) {
  constexpr int halvings = 12;
  double share = 1;
  if (const auto limit = limitOn(explorer, path(1))) {
    explorer.notices.problem(*limit);
    share = 0;
    for (int halving = 1; halving <= halvings; ++halving) {
      const double further = share + std::ldexp(1, -halving);
      if (!limitOn(explorer, path(further))) share = further;
    }
  }
  if (share > 0) setView(explorer, path(share), gesture);
}

void zoomBy(Explorer& explorer, Point anchor, double factor, std::string_view gesture) {
  const Frame frame = explorer.frame();
  // Going out has nothing to gain from a last part of a step.
  if (factor < 1) return moveWithinLimits(explorer, zoomed(frame, anchor, factor), gesture);
  moveAlong(
      explorer, [&](double share) { return zoomed(frame, anchor, std::pow(factor, share)); }, gesture);
}

}  // namespace

void setView(Explorer& explorer, const View& view, std::string_view gesture) {
  explorer.attempt([&] { explorer.move(view, gesture); });
}

void goHome(Explorer& explorer) {
  setView(explorer, fittedView(explorer.home, explorer.frame().size, Fit::Extend), homeGesture);
}

void pan(Explorer& explorer, Point shift) {
  const Point whole{std::round(shift.x), std::round(shift.y)};
  if (whole != Point{}) moveWithinLimits(explorer, panned(explorer.frame(), whole), panGesture);
}

void zoom(Explorer& explorer, Point anchor, double factor) { zoomBy(explorer, anchor, factor, "zoom"); }

void zoomToBox(Explorer& explorer, Point first, Point second, Fit fit) {
  const Frame frame = explorer.frame();
  const Point centre = frame.centre();
  const View centred =
      panned(frame, {centre.x - (first.x + second.x) / 2, centre.y - (first.y + second.y) / 2});
  double wider = frame.size.width / std::max(1.0, std::abs(second.x - first.x));
  double higher = frame.size.height / std::max(1.0, std::abs(second.y - first.y));
  if (fit != Fit::Stretch) wider = higher = std::min(wider, higher);
  moveAlong(explorer, [&](double share) {
    return warped(centred, frame.size, {.xx = std::pow(wider, share), .yy = std::pow(higher, share)});
  });
}

double zoomOf(const Explorer& explorer) {
  const View whole = wholeViewOf(explorer.scene());
  const View view = explorer.frame().view;
  return std::sqrt(std::abs(whole.a.span() / view.a.span())) *
         std::sqrt(std::abs(whole.b.span() / view.b.span()));
}

void setZoom(Explorer& explorer, double zoom) {
  if (!(zoom > 0)) throw badInput("A zoom of {} shows nothing; use a number above 0, such as 1e6", zoom);
  zoomBy(explorer, explorer.frame().centre(), zoom / zoomOf(explorer), {});
}

void setCentre(Explorer& explorer, Rates centre) {
  View view = explorer.frame().view;
  if (centre.a != view.a.centre()) view.a = rangeAbout(centre.a, view.a.span());
  if (centre.b != view.b.centre()) view.b = rangeAbout(centre.b, view.b.span());
  moveWithinLimits(explorer, view);
}

void stretch(Explorer& explorer, const View& view, Point anchor, const Warp& warp) {
  moveWithinLimits(explorer, warpedAbout({view, explorer.frame().size}, anchor, warp), "stretch");
}

void openOut(Explorer& explorer) {
  const Scene& shown = explorer.shown();
  const double finer = std::max(1.0, 1.0 * explorer.scene().fieldSize().width / shown.size.width);
  explorer.opener.start(shown, finer, [&explorer](const OpenedOut& opened) {
    using Outcome = OpenedOut::Outcome;
    if (opened.outcome == Outcome::AlreadyOpen) return explorer.notices.done("These shapes are open already");
    if (opened.outcome == Outcome::Stripes) {
      return explorer.notices.problem("No stretch opens these stripes out. Try where they bend or break up");
    }
    if (opened.outcome == Outcome::AtLimit) {
      explorer.notices.problem("These shapes are opened as far as the picture can be skewed");
    }
    moveWithinLimits(explorer, opened.view);
  });
}

void makeSquare(Explorer& explorer) {
  moveWithinLimits(explorer, squared(explorer.frame().view, explorer.frame().size));
}

void turn(Explorer& explorer, double degrees) {
  setView(explorer, turned(explorer.frame().view, degrees), "turn");
}

}  // namespace lyapunov::explorer
