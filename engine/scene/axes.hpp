#pragma once

#include <optional>
#include <span>

#include "engine/base/error.hpp"
#include "engine/scene/scene.hpp"

// A range makes an axis of a rate, a parameter or a start, and a single number fixes it.
namespace lyapunov {

/// The formula's, or the logistic map's. Throws bad input if it does not parse.
formula::Syntax syntaxOf(const Scene& scene);
/// In both, r is the pattern's rate unless the scene has a parameter or a variable of that name.
formula::Syntax startSyntaxOf(const Scene& scene, std::string_view expression);

/// Every rate, parameter and start of the scene.
std::vector<NumberName> numberNames(const Scene& scene);
Amount amountOf(const Scene& scene, const NumberName& number);
/// Whether the pattern drives the scene's map.
bool usesPattern(const Scene& scene);
/// Whether it also changes the rate from step to step.
bool isSwitched(const Scene& scene);
/// Whether the axes are the usual two, A and B.
bool hasRatesForAxes(const Scene& scene);
/// Whether the orbits depend on it.
bool uses(const Scene& scene, const NumberName& number);

/// An axis keeps its direction for a new range. Any other range has none until arrangeAxes.
void setAmount(Scene& scene, const NumberName& number, const Amount& amount);

struct AxisWishes {
  std::optional<std::string> across;
  std::optional<std::string> up;
  std::vector<NumberName> order;  ///< In which ranges were given.
};

/// Gives each range in use a direction, while there are any. Unused letters give way.
void arrangeAxes(Scene& scene, const AxisWishes& wishes = {});

inline const NumberName& acrossOf(const Scene& scene) {
  return scene.view.swapAxes ? scene.axes.a : scene.axes.b;
}
inline const NumberName& upOf(const Scene& scene) {
  return scene.view.swapAxes ? scene.axes.b : scene.axes.a;
}
/// As the settings `across` and `up` take it.
std::string axisText(const Scene& scene, const NumberName& axis);

/// The setting that would fix a range at its centre, for a remedy.
Mention fixedAtCentre(const Scene& scene, const NumberName& range);

/// The scene with each axis fixed at its value for that point of the view.
Scene fixedAt(Scene scene, Rates point);

}  // namespace lyapunov
