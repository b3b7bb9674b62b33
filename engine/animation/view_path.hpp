#pragma once

#include "engine/scene/view.hpp"

namespace lyapunov {

/// Throws bad input unless some motion leads from one view to the other.
void requirePath(const View& from, const View& to);

/// The view a share of the way from one to another, with the same bits on any machine. Spans change
/// geometrically and angles evenly, about the point that both views show at the same place in the frame.
View viewBetween(const View& from, View to, Size size, double share);

/// `view` with whole turns added to its rotation, so that it is the shortest turn away from `other`.
View turnedNearest(View view, const View& other);

}  // namespace lyapunov
