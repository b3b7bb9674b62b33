#include "app/explorer/panels/map_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/locks.hpp"
#include "app/explorer/panels/pattern_box.hpp"
#include "engine/scene/maps.hpp"

namespace lyapunov::explorer {
namespace {

constexpr double mostSlidIterations = 1e7;

/// A slider moves in steps of two significant digits. A typed count is taken as it is.
std::int64_t countOf(double value) {
  value = std::clamp<double>(value, 0, maxIterations);
  const double step =
      value < 100 || !ImGui::IsMouseDown(0) ? 1 : std::pow(10, std::floor(std::log10(value)) - 1);
  return std::llround(std::round(value / step) * step);
}

void drawCounts(Context& context) {
  if (bool follows = context.scene().survey.iterations; toggle("Iterations follow the view", follows)) {
    lockIterations(context.explorer, !follows);
  }
  auto iterations = static_cast<double>(context.scene().iterations);
  if (slider("Iterations", iterations, 2, mostSlidIterations, "%.0f", ImGuiSliderFlags_Logarithmic)) {
    context.edit([&](Scene& scene) { scene = withIterations(scene, countOf(iterations)); }, "iterations");
  }
  const std::int64_t most = std::max<std::int64_t>(1, context.scene().iterations - 1);
  auto warmup = static_cast<double>(context.scene().warmup);
  if (slider("Warmup", warmup, 1, static_cast<double>(most) + 1, "%.0f", ImGuiSliderFlags_Logarithmic)) {
    context.edit([&](Scene& scene) { scene = withWarmup(scene, countOf(warmup)); }, "warmup");
  }
}

/// The rates that the scene's map is known for, or else those in view.
Range usualRates(const Scene& scene) {
  for (const NamedMap& map : namedMaps()) {
    if (map.formula == scene.formula) return {std::min(0.0, map.range.from), map.range.to};
  }
  const auto [least, most] =
      std::minmax({0.0, scene.view.a.from, scene.view.a.to, scene.view.b.from, scene.view.b.to});
  return {std::floor(least), std::ceil(most)};
}

}  // namespace

bool MapTab::openSlider(const std::string& name, double& value, Range usual) {
  Range& ends = ends_.try_emplace(name, usual).first->second;
  if (!ImGui::IsAnyItemActive()) {
    ends = {value < usual.from ? std::floor(value - std::abs(value)) : usual.from,
            value > usual.to ? std::ceil(value + std::abs(value)) : usual.to};
  }
  // Dear ImGui's sliders take no ends near the largest double.
  constexpr double farthest = 1e30;
  return slider(name, value, std::max(ends.from, -farthest), std::min(ends.to, farthest), "%.4f");
}

void MapTab::drawMap(Context& context) {
  std::vector<std::string> names;
  for (const NamedMap& map : namedMaps()) names.emplace_back(map.name);
  label("Map");
  if (const auto picked =
          menu("##map", std::string(mapNameOf(context.scene()).value_or("your own")), names)) {
    context.explorer.attempt([&] {
      Scene scene = context.scene();
      setMap(scene, names[*picked]);
      context.explorer.go(scene);
      context.explorer.home = frameOf(scene);
    });
  }
  drawLiveText(context, formula_, Focus::Formula, "The next x, from x and r", Face::Mono);
  if (formula_.problem().empty()) paragraph("The next x, from x and the rate r. Other names become sliders.");

  const Parameters parameters = context.scene().parameters;
  for (std::pair<std::string, double> parameter : parameters) {
    ImGui::PushID("parameter");
    if (openSlider(parameter.first, parameter.second, {0, 5})) {
      context.edit([&](Scene& scene) { scene.parameters[parameter.first] = parameter.second; }, "parameter");
    }
    ImGui::PopID();
  }
  if (button("Show the kernel's source", shareOfLine(1))) context.open(Dialog::Kernel);
}

void MapTab::draw(Context& context) {
  drawMap(context);
  heading("Orbits");
  if (double x0 = context.scene().x0; openSlider("Start, x₀", x0, {0, 1})) {
    context.edit([&](Scene& scene) { scene.x0 = x0; }, "x0");
  }
  drawCounts(context);
  for (char letter = 'C'; letter < 'A' + letterCount; ++letter) {
    if (context.scene().pattern.find(letter) == std::string::npos) continue;
    double rate = context.scene().rates[letter - 'A'].value_or(0);
    if (openSlider(fmt::format("Rate {}", letter), rate, usualRates(context.scene()))) {
      context.edit([&](Scene& scene) { scene.rates[letter - 'A'] = rate; }, "constant");
    }
  }
  paragraph(
      "C, D, E or F in the pattern is a rate with a slider of its own. Ctrl+click or Enter types a "
      "slider's number.");
}

}  // namespace lyapunov::explorer
