#pragma once

#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// The pattern, the system and its fixed numbers.
std::string figureCaption(const Scene& scene);

/// Empty for a direction along which no number runs.
std::string axisTitle(const NumberName& number);

/// What is shown, with its unit.
std::string shownTitle(const Scene& scene);

struct LegendEntry {
  Rgb colour;
  std::string label;
};

/// Empty unless the scene shows periods in a few distinct colours.
std::vector<LegendEntry> periodLegend(const Scene& scene);

}  // namespace lyapunov
