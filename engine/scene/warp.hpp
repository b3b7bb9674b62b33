#pragma once

#include "engine/scene/scene.hpp"

// Changes to a picture's proportions and extent. All keep its centre.
namespace lyapunov {

/// Moves the point that is x right of the centre and y below it to (xx x + xy y, yx x + yy y).
struct Warp {
  double xx = 1;
  double xy = 0;
  double yx = 0;
  double yy = 1;
};

/// Magnifies by `along` in the direction (x, y), and by `across` at right angles to it.
Warp stretchAlong(double x, double y, double along, double across = 1);

/// The view whose picture is this one's, warped. The warp must not mirror. The skew may come out past
/// maxSkew.
View warped(const View& view, Size size, const Warp& warp);

/// The view with no skew in which a pixel spans as much of A as of B. It has the same area, and the picture
/// turns as little as it can.
View squared(const View& view, Size size);

/// The view of a frame that is so many times as wide and as high, with the picture as it was.
View extended(const View& view, double wider, double higher);

/// How many samples far a rounding of A or B can move a point. It is more than `resolves` allows for in a
/// strongly skewed view, where both rates change quickly but a mixture of them hardly does.
double roundingBlur(const Scene& scene);

}  // namespace lyapunov
