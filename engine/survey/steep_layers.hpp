#pragma once

#include <stop_token>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// About how long the view's orbits take to cross the thinnest layer in which a flow's right side is steep,
/// as tanh(100*x) is about 0. It follows a few of them for so many of the scene's steps. With no layer
/// thinner than a step that is +inf, and the search ends once it is below `least`.
///
/// Orbits lock onto cycles of steps that stride over such a layer, so that halving the step does not show it.
double layerCrossingTime(const Scene& scene, int steps, double least, const std::stop_token& stop);

}  // namespace lyapunov
