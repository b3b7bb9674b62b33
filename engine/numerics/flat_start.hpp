#pragma once

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// Whether a valid scene has no warmup and a slope of zero at x0, which makes every pixel -inf, as far as a
/// few points show.
bool hasFlatStart(const Scene& scene);

/// Throws bad input if it has. This is no part of `validate`, since a stored scene must open to be mended.
void refuseFlatStart(const Scene& scene);

}  // namespace lyapunov
