#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// The logistic map as a user would type it.
inline constexpr std::string_view logisticText = "r*x*(1-x)";

/// A scene's or a map's formula as it is shown, in which the logistic map's is not empty.
inline std::string_view formulaShown(std::string_view formula) {
  return formula.empty() ? logisticText : formula;
}

/// A formula, with values and a view that show it well.
struct NamedMap {
  std::string_view name;
  std::string_view formula;  ///< Empty for the logistic map, which has forms of its own.
  Parameters parameters;
  Range range;  ///< Of both A and B.
  double x0;
  /// A system's axes and starts, as keys and their values, in the order in which a user would give them.
  std::vector<std::pair<std::string, std::string>> settings;
};

/// The logistic map is first.
std::span<const NamedMap> namedMaps();

/// The built-in map whose formula the scene has.
std::optional<std::string_view> mapNameOf(const Scene& scene);

/// Gives the scene a built-in map's formula, parameters, view and starts, unless it has that map already.
void setMap(Scene& scene, std::string_view name);

/// Throws bad input with a column, and leaves the scene alone, unless the text parses. Parameters that it
/// still uses keep their values and others are dropped. New ones are left for the caller to set.
void setFormula(Scene& scene, std::string_view text);

}  // namespace lyapunov
