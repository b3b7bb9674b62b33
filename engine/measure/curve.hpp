#pragma once

#include <optional>

#include "engine/measure/values_at.hpp"
#include "engine/scene/curve_values.hpp"

namespace lyapunov {

inline constexpr int usualCurvePoints = 2000;

/// The scene's one range in use. Throws bad input if it has none, or names one that still needs a value.
NumberName curveAxis(const Scene& scene);

/// A valid scene as a curve of so many points takes it: its size holds their number, and it is surveyed at
/// length. With no number, a scene that is one pixel thick keeps its own.
Scene surveyedCurve(Scene scene, std::optional<int> points, const Crew& processor,
                    const std::stop_token& stop = {});

/// Each of the scene's exponents, and then what it shows if that is something else.
std::vector<Show> curveChannels(const Scene& scene);

/// Of a scene from surveyedCurve. The crew must have the processor, as for valuesAt.
CurveValues measureCurve(const Scene& scene, std::span<const Show> channels, bool diagram, const Crew& crew,
                         const MeasureOptions& options = {});

}  // namespace lyapunov
