#pragma once

#include "engine/scene/scene.hpp"

// Colours that suit what a scene shows.
namespace lyapunov {

/// Whether it has a sign, as palettes expect. A dimension, a period and an error have none.
inline bool isSigned(Show show) { return show <= Show::Sum; }

/// If the scene's palette was for another kind of number, it gives way to the usual one for this kind.
void setShow(Scene& scene, Show show);

/// A built-in palette is laid out afresh for a number with no sign. Any other stays as it is.
Palette suitedToShown(const Scene& scene, const Palette& palette);

}  // namespace lyapunov
