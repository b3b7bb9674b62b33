#pragma once

#include <optional>

#include "engine/colour/colourer.hpp"
#include "engine/scene/scene.hpp"

namespace lyapunov {

/// About the size of exponent that is half-way through the gradient.
double middleOf(const Gradient& gradient);

/// For a picture of this size. Nothing if there is no relief. The surface takes its scale from the palette,
/// and so follows its exposure.
std::optional<Shading> shadingOf(const Lighting& lighting, const Palette& palette, Size size);

/// Colours and lights the scene's exponents. `unlit` is of its palette, and saves making that ready again.
Colourer colourerOf(const Scene& scene, const std::optional<Colourer>& unlit = {});

}  // namespace lyapunov
