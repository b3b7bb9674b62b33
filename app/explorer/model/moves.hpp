#pragma once

#include "app/explorer/model/explorer.hpp"

// Actions that move the picture. One that cannot be made leaves a notice and the picture as it was.
namespace lyapunov::explorer {

/// By whole pixels, so that those on screen can be kept. It lasts until Explorer::release.
void pan(Explorer& explorer, Point shift);

/// Zooming in goes as far as the precision allows, and then says so.
void zoom(Explorer& explorer, Point anchor, double factor);
/// The box between two corners comes to fill the window, or with Fit::Extend to fit it in its proportions.
void zoomToBox(Explorer& explorer, Point first, Point second, Fit fit = Fit::Stretch);
/// How many times smaller the picture is than its map's whole view: the root of their areas' ratio.
double zoomOf(const Explorer& explorer);
/// Throws bad input for a zoom that is not above zero.
void setZoom(Explorer& explorer, double zoom);
void setCentre(Explorer& explorer, Rates centre);

/// Stretches or skews about a point the picture that `view` gives, which a drag keeps from its start.
void stretch(Explorer& explorer, const View& view, Point anchor, const Warp& warp);
/// Starts the search for the stretch and skew that make needles round, and goes there when it ends.
void openOut(Explorer& explorer);
/// No skew, and one scale for A and B.
void makeSquare(Explorer& explorer);

void turn(Explorer& explorer, double degrees);
/// The view is for the window's size.
void setView(Explorer& explorer, const View& view, std::string_view gesture = {});
void goHome(Explorer& explorer);

}  // namespace lyapunov::explorer
