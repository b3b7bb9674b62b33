#pragma once

#include <span>
#include <string_view>

#include "engine/scene/view.hpp"

namespace lyapunov {

struct ParVector {
  double x = 0;
  double y = 0;
};

/// The parallelogram through the centres of a Fractint picture's outermost pixels.
struct ParFrame {
  ParVector centre;
  ParVector across;  ///< From the left edge to the right.
  ParVector up;      ///< From the bottom edge to the top.
};

/// From `corners=xmin/xmax/ymin/ymax[/x3/y3]`. `what` begins an error's message.
ParFrame frameOfCorners(std::string_view what, std::span<const double> numbers);

/// From `center-mag=x/y/mag[/xmag/rotation/skew]`.
ParFrame frameOfCentre(std::string_view what, std::span<const double> numbers);

/// The view that puts each pixel of this size where Fractint does.
View viewOfFrame(ParFrame frame, Size size, bool swapAxes);

}  // namespace lyapunov
