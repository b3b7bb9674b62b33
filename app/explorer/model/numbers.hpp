#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/axes.hpp"

// Changes to a scene's map, and to which of its numbers are the axes.
namespace lyapunov::explorer {

/// Whether it is the exponent of one variable, over the rates A and B.
bool isClassic(const Scene& scene);
/// Those that could be an axis.
std::vector<NumberName> numbersInUse(const Scene& scene);
/// What can be shown of it.
std::vector<Show> showsOf(const Scene& scene);

/// A letter in use that has no value gets one.
Scene withRatesValued(Scene scene);

Scene withMap(Scene scene, std::string_view name);

/// A new parameter has what `remembered` holds for it, or else 1, or a system's idle axis. The logistic map's
/// own text gives the built-in map, which is far quicker. Throws bad input.
Scene withFormula(Scene scene, std::string_view typed, const Amounts& remembered = {});

/// A fixed number becomes a volume's third axis, with a range that holds its value and is as deep a zoom as
/// the view. Any that it replaces is fixed at its centre. One of the view's axes changes places with the
/// third.
Scene withDepth(Scene scene, const NumberName& number);

/// The number gets a range about its value, and the one that it replaces is fixed at the view's centre. If it
/// is the other axis, the two change places.
Scene withAxis(Scene scene, bool across, const NumberName& number);

}  // namespace lyapunov::explorer
