#include "engine/formats/svg/figure_words.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "engine/colour/colourer.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/shown.hpp"
#include "engine/scene/system_of.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

constexpr double longestLegend = 64;

std::string systemText(const Scene& scene) {
  const std::string text = typeset(formulaShown(scene.formula));
  return isFlow(scene) || text.find("→") != std::string::npos ? text : "x → " + text;
}

/// A number that fills an f64 is most likely a fraction such as 8/3, and is rounded.
std::string equation(std::string_view name, double value) {
  constexpr std::size_t longestDecimal = 16;
  const bool rounded = fmt::to_string(std::abs(value)).size() > longestDecimal;
  return fmt::format("{} {}", name,
                     withMinusSigns(rounded ? fmt::format("≈ {:.7g}", value) : fmt::format("= {}", value)));
}

std::string forcingText(const Scene& scene) {
  std::vector<std::string> parts;
  if (usesPattern(scene)) {
    const bool brief = scene.forcing == Forcing::Cyclic && scene.pattern.size() <= 16;
    parts.push_back("Pattern " + (brief ? scene.pattern : patternText({scene.pattern, scene.forcing})));
    if (scene.morph != 0)
      parts.push_back(fmt::format("morphed by {:.7g} to {}", scene.morph, shortPattern(scene.morphTo)));
    if (scene.forcing == Forcing::Random) parts.push_back(fmt::format("seed {}", scene.seed));
  }
  for (std::size_t index = 0; index < scene.rates.size(); ++index) {
    const NumberName rate = NumberName::rate(static_cast<char>('A' + index));
    if (scene.rates[index] && uses(scene, rate))
      parts.push_back(equation(rate.name, scene.rates[index].value_or(0)));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

/// `forcing` and `system` may be empty.
std::string captionOf(const Scene& scene, const std::string& forcing, const std::string& system) {
  std::string caption = forcing + (forcing.empty() || system.empty() ? "" : "; ") + system;
  for (const auto& [name, value] : scene.parameters) caption += ", " + equation(typeset(name), value);
  Amounts starts = scene.starts;
  if (const auto variables = syntaxOf(scene).variables; variables.size() == 1 && scene.x0 != Scene().x0)
    starts.emplace(variables.front(), scene.x0);
  for (const auto& [name, start] : starts) {
    const std::string title = axisTitle({NumberName::Kind::Start, name});
    const auto* value = std::get_if<double>(&start);
    caption +=
        ", " + (value != nullptr ? equation(title, *value)
                                 : fmt::format("{} = {}", title, typeset(std::get<std::string>(start))));
  }
  return caption;
}

bool isOnlyRate(const Scene& scene, const NumberName& axis) {
  return axis.kind == NumberName::Kind::Rate && usesPattern(scene) &&
         (scene.pattern + scene.morphTo).find_first_not_of(axis.name) == std::string::npos;
}

}  // namespace

std::string figureCaption(const Scene& scene) {
  std::string caption = captionOf(scene, forcingText(scene), scene.formula.empty() ? "" : systemText(scene));
  if (!isVolume(scene)) return caption;
  for (const NumberName& axis : {upOf(scene), acrossOf(scene), depthOf(scene).value()}) {
    const Range range = std::get<Range>(amountOf(scene, axis));
    caption += fmt::format(", {} to {}", equation(axisTitle(axis), range.from), range.to);
  }
  return caption + ", " + equation("level", levelOf(scene));
}

std::string curveCaption(const Scene& scene, const NumberName& axis) {
  return captionOf(scene, isOnlyRate(scene, axis) ? "" : forcingText(scene), systemText(scene));
}

std::string axisTitle(const NumberName& number) {
  return typeset(number.name) + (number.kind == NumberName::Kind::Start ? "₀" : "");
}

std::string curveAxisTitle(const Scene& scene, const NumberName& axis) {
  return isOnlyRate(scene, axis) ? "r" : axisTitle(axis);
}

std::string exponentSymbol(std::size_t index) {
  constexpr std::array<std::string_view, formula::maxVariables> symbols{"λ₁", "λ₂", "λ₃", "λ₄", "λ₅", "λ₆"};
  return std::string(symbols.at(index));
}

std::string unitText(const Scene& scene) {
  return fmt::format("{} per {}", nameOf(scene.figure.unit), isFlow(scene) ? "unit of time" : "step");
}

std::string shownTitle(const Scene& scene) {
  if (scene.show == Show::Period) return "Period";
  if (scene.show == Show::Dimension) return "Kaplan-Yorke dimension";
  if (scene.show == Show::Sum) return fmt::format("Σλ ({})", unitText(scene));
  const bool error = scene.show == Show::Error;
  const std::string name = syntaxOf(scene).variables.size() > 1
                               ? exponentSymbol(error ? 0 : static_cast<std::size_t>(scene.show))
                               : "λ";
  return fmt::format("{}{} ({})", error ? "Error of " : "", name, unitText(scene));
}

bool isDrawnAxis(const Scene& scene, const NumberName& axis) {
  // A pattern's plane is that of A and B, whichever letters it has.
  return axis != NumberName() && !isVolume(scene) &&
         (uses(scene, axis) || isPlainMap(scene, systemOf(scene)));
}

ColourBar colourBar(const Scene& scene) {
  constexpr int rows = 1024;
  const double top = scene.palette.chaos.reach();
  const double bottom = isSigned(scene.show) ? -scene.palette.order.reach() : 0;
  Field ramp{.size = {1, rows}};
  for (int row = 0; row < rows; ++row) {
    ramp.exponents.push_back(static_cast<float>(top + (bottom - top) * (row + 0.5) / rows));
  }
  const double factor = unitFactor(scene.figure.unit, scene.show);
  return {{bottom * factor, top * factor}, Colourer(scene.palette).colour(ramp)};
}

std::vector<LegendEntry> periodLegend(const Scene& scene) {
  const Gradient& gradient = scene.palette.chaos;
  if (scene.show != Show::Period || !gradient.stepped || gradient.reach() > longestLegend) return {};
  const Colourer colourer(scene.palette);
  const auto colourOf = [&](int period) { return colourer.colourOf(static_cast<float>(period)); };
  const auto longest = static_cast<int>(std::ceil(gradient.reach()));
  std::vector<LegendEntry> legend;
  for (int first = 1, last = 1; first <= longest; first = ++last) {
    while (last < longest && colourOf(last + 1) == colourOf(first)) ++last;
    legend.push_back({colourOf(first), last == longest ? fmt::format("{}+", first)
                                       : last == first ? fmt::to_string(first)
                                                       : fmt::format("{}-{}", first, last)});
  }
  legend.push_back({colourOf(0), "none"});
  legend.push_back({scene.palette.plusInfinity, "escape"});
  return legend;
}

}  // namespace lyapunov
