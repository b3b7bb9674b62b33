#pragma once

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// A flow's time step until a survey has chosen one.
inline constexpr double usualTimeStep = 0.01;

/// A number's value or axis. One with neither is 0.
formula::Source sourceOf(const Scene& scene, const NumberName& number);

/// The scene's map or flow, with a value for each of its names. Throws bad input if one has none, or if a
/// value has no use.
formula::System systemOf(const Scene& scene);

/// Whether the logistic map's own forms can draw the scene.
bool isPlainLogistic(const Scene& scene);
/// Whether its exponent is that of one variable that starts alike in each pixel, and depends on nothing but a
/// pattern that repeats.
bool isPlainMap(const Scene& scene, const formula::System& system);

bool isFlow(const Scene& scene);

}  // namespace lyapunov
