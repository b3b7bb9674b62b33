#include "engine/formats/svg/figure_words.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "engine/colour/colourer.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/system_of.hpp"

namespace lyapunov {
namespace {

constexpr double longestLegend = 64;

std::string systemText(const Scene& scene) {
  std::string text = scene.formula;
  for (std::size_t at = 0; (at = text.find("->", at)) != std::string::npos;) text.replace(at, 2, "→");
  return isFlow(scene) || text.find("→") != std::string::npos ? text : "x → " + text;
}

/// A number that fills an f64 is most likely a fraction such as 8/3, and is rounded.
std::string equation(std::string_view name, double value) {
  constexpr std::size_t longestDecimal = 16;
  return fmt::to_string(std::abs(value)).size() > longestDecimal ? fmt::format("{} ≈ {:.7g}", name, value)
                                                                 : fmt::format("{} = {}", name, value);
}

}  // namespace

std::string figureCaption(const Scene& scene) {
  std::vector<std::string> forcing;
  if (syntaxOf(scene).has(formula::Kind::Rate) || scene.formula.empty()) {
    const bool brief = scene.forcing == Forcing::Cyclic && scene.pattern.size() <= 16;
    forcing.push_back("Pattern " + (brief ? scene.pattern : patternText({scene.pattern, scene.forcing})));
    if (scene.forcing == Forcing::Random) forcing.push_back(fmt::format("seed {}", scene.seed));
  }
  for (std::size_t index = 0; index < scene.rates.size(); ++index) {
    const NumberName rate = NumberName::rate(static_cast<char>('A' + index));
    if (scene.rates[index] && uses(scene, rate))
      forcing.push_back(equation(rate.name, scene.rates[index].value_or(0)));
  }
  std::string caption = fmt::to_string(fmt::join(forcing, ", "));
  if (!scene.formula.empty()) caption += (caption.empty() ? "" : "; ") + systemText(scene);
  for (const auto& [name, value] : scene.parameters) caption += ", " + equation(name, value);
  for (const auto& [name, start] : scene.starts) {
    const std::string title = axisTitle({NumberName::Kind::Start, name});
    const auto* value = std::get_if<double>(&start);
    caption += ", " + (value != nullptr ? equation(title, *value)
                                        : fmt::format("{} = {}", title, std::get<std::string>(start)));
  }
  return caption;
}

std::string axisTitle(const NumberName& number) {
  return number.kind == NumberName::Kind::Start ? number.name + "₀" : number.name;
}

std::string shownTitle(const Scene& scene) {
  if (scene.show == Show::Period) return "Period";
  if (scene.show == Show::Dimension) return "Kaplan-Yorke dimension";
  constexpr std::array<std::string_view, formula::maxVariables> ranks{"₁", "₂", "₃", "₄", "₅", "₆"};
  std::string name = "λ";
  if (scene.show != Show::Sum && syntaxOf(scene).variables.size() > 1)
    name += ranks.at(scene.show == Show::Error ? 0 : static_cast<std::size_t>(scene.show));
  return fmt::format("{}{} (bits per {})",
                     scene.show == Show::Sum     ? "Σ"
                     : scene.show == Show::Error ? "Error of "
                                                 : "",
                     name, isFlow(scene) ? "unit of time" : "step");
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
