#pragma once

#include <optional>

#include "engine/base/error.hpp"
#include "engine/measure/values_at.hpp"
#include "engine/scene/curve_values.hpp"

namespace lyapunov {

inline constexpr int usualCurvePoints = 2000;

/// The scene's one range in use. Throws bad input if it has none, or names one that still needs a value.
NumberName curveAxis(const Scene& scene);

/// A valid scene as a curve of so many points takes it: upright, with a size that holds their number. With no
/// number, a scene that is one pixel thick keeps its own.
Scene curveScene(Scene scene, std::optional<int> points);
/// That, surveyed at length.
Scene surveyedCurve(Scene scene, std::optional<int> points, const Crew& processor,
                    const std::stop_token& stop = {});

/// Each of the scene's exponents, and then what it shows if that is something else.
std::vector<Show> curveChannels(const Scene& scene);

/// Of a scene from surveyedCurve. The crew must have the processor, as for valuesAt.
CurveValues measureCurve(const Scene& scene, std::span<const Show> channels, bool diagram, const Crew& crew,
                         const MeasureOptions& options = {});

/// A line for each way in which its exponents are not what they seem.
std::vector<std::string> curveNotes(const CurveValues& curve, const std::function<Wording>& wording,
                                    const std::stop_token& stop = {});

}  // namespace lyapunov
