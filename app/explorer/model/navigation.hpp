#pragma once

#include "app/explorer/model/frame.hpp"
#include "engine/scene/warp.hpp"

namespace lyapunov::explorer {

/// The picture moves right and down by `shift`.
View panned(const Frame& frame, Point shift);

/// The picture grows by `factor` while the point `anchor` stays still.
View zoomed(const Frame& frame, Point anchor, double factor);

/// The picture turns anticlockwise about the centre. The angle stays within ±180 degrees.
View turned(const View& view, double degrees);

/// The picture is warped while the point `anchor` stays still.
View warpedAbout(const Frame& frame, Point anchor, const Warp& warp);

/// More or less of the same picture, at the same scale and about the same centre.
Frame inWindow(const Frame& frame, Size window);

/// A frame that covers this one with pixels about `divisor` times as wide.
Frame coarsened(const Frame& frame, int divisor);

}  // namespace lyapunov::explorer
