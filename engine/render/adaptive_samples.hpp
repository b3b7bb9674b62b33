#pragma once

#include <vector>

#include "engine/colour/colourer.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// A pixel's samples depend on those a few rows off, which each area computes again. In one this tall, that
/// adds about a tenth.
inline constexpr int leastAdaptiveRows = 64;

/// The light of each pixel of an area, four floats to a pixel, from as many of its 8 × 8 samples as make a
/// difference. `job` has one sample a pixel. A pixel's light does not depend on the area. Adds to `report`.
std::unique_ptr<float[]> adaptiveLight(const Job& job, const Colourer& colourer, Rect area, const Crew& crew,
                                       const RenderOptions& options, RenderReport& report);

}  // namespace lyapunov
