#pragma once

#include <string>
#include <vector>

#include "engine/formats/svg/svg_text.hpp"
#include "engine/scene/scene.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// The pattern, the system and its fixed numbers.
std::string figureCaption(const Scene& scene);

/// The same for a curve along that axis.
std::string curveCaption(const Scene& scene, const NumberName& axis);

/// Empty for a direction along which no number runs.
std::string axisTitle(const NumberName& number);

/// It is r for a pattern's only letter.
std::string curveAxisTitle(const Scene& scene, const NumberName& axis);

/// λ₁ for 0.
std::string exponentSymbol(std::size_t index);
/// As in `bits per step`.
std::string unitText(const Scene& scene);
/// What is shown, with its unit.
std::string shownTitle(const Scene& scene);

/// Whether a picture's figure marks this one of the scene's axes.
bool isDrawnAxis(const Scene& scene, const NumberName& axis);

struct ColourBar {
  Range range;  ///< In the scene's unit.
  Image ramp;   ///< One column, with the range's end at the top.
};

ColourBar colourBar(const Scene& scene);

struct LegendEntry {
  Rgb colour;
  std::string label;
};

/// Empty unless the scene shows periods in a few distinct colours.
std::vector<LegendEntry> periodLegend(const Scene& scene);

}  // namespace lyapunov
