#pragma once

#include "app/explorer/model/frame.hpp"

namespace lyapunov::explorer {

/// The picture moves right and down by `shift`.
View panned(const Frame& frame, Point shift);

/// The picture grows by `factor` while the point `anchor` stays still.
View zoomed(const Frame& frame, Point anchor, double factor);

/// The picture turns anticlockwise about the centre. The angle stays within ±180 degrees.
View turned(const View& view, double degrees);

/// Widens one range about its centre, so that a pixel spans as much of A as of B.
View withSquarePixels(const Frame& frame);

/// A frame that covers this one with pixels about `divisor` times as wide.
Frame coarsened(const Frame& frame, int divisor);

}  // namespace lyapunov::explorer
