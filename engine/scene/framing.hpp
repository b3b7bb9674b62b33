#pragma once

#include <string_view>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// What a new aspect ratio does to the view.
enum class Fit {
  Stretch,  ///< The ranges stay, and the picture's proportions change.
  Crop,     ///< The proportions stay, and one range narrows.
  Extend,   ///< The proportions stay, and one range widens.
};

inline constexpr std::array<std::string_view, 3> fitNames{"stretch", "crop", "extend"};

/// The scene at another size, about the same centre and with the numbers that were chosen for it.
Scene resized(Scene scene, Size size, Fit fit);

/// How far Fit::Stretch moves the picture's corners over the plane, as a share of a range. It is 0 for an
/// upright view, but a rotation or a skew acts on the screen, and so depends on the picture's shape.
double stretchShift(const View& view, Size from, Size to);

/// The view whose Grid has this centre and these steps from pixel to pixel, which must not be parallel.
/// Its rotation is from -90 to 90 degrees; reversed ranges do the rest.
View viewThrough(Rates centre, Rates perColumn, Rates perRow, Size size, bool swapAxes);

}  // namespace lyapunov
