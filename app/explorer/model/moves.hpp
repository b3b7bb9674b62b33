#pragma once

#include "app/explorer/model/explorer.hpp"

// Actions that move the picture. One that cannot be made leaves a notice and the picture as it was.
namespace lyapunov::explorer {

/// By whole pixels, so that those on screen can be kept. It lasts until Explorer::release.
void pan(Explorer& explorer, Point shift);

/// Zooming in goes as far as the precision allows, and then says so.
void zoom(Explorer& explorer, Point anchor, double factor);
/// The box between two corners comes to the centre and just fits. The picture keeps its proportions.
void zoomToBox(Explorer& explorer, Point first, Point second);

void turn(Explorer& explorer, double degrees);
void setView(Explorer& explorer, const View& view, std::string_view gesture = {});

}  // namespace lyapunov::explorer
