#include "app/explorer/panels/map_tab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/explorer/model/edits.hpp"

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
  auto iterations = static_cast<double>(context.scene().iterations);
  if (slider("Iterations", iterations, 2, mostSlidIterations, "%.0f", ImGuiSliderFlags_Logarithmic)) {
    context.edit([&](Scene& scene) { scene = withIterations(scene, countOf(iterations)); }, "iterations");
  }
  const std::int64_t most = std::max<std::int64_t>(1, context.scene().iterations - 1);
  auto warmup = static_cast<double>(context.scene().warmup);
  if (slider("Warmup", warmup, 1, static_cast<double>(most) + 1, "%.0f", ImGuiSliderFlags_Logarithmic)) {
    context.edit([&](Scene& scene) { scene.warmup = std::min(countOf(warmup), most); }, "warmup");
  }
}

void drawConstants(Context& context) {
  bool any = false;
  for (char letter = 'C'; letter < 'A' + letterCount; ++letter) {
    if (context.scene().pattern.find(letter) == std::string::npos) continue;
    any = true;
    double rate = context.scene().constants[letter - 'C'].value_or(0);
    const std::string name = fmt::format("Rate {}", letter);
    if (slider(name, rate, 0, 4, "%.4f")) {
      context.edit([&](Scene& scene) { scene.constants[letter - 'C'] = rate; }, name);
    }
  }
  if (!any) paragraph("Put C, D, E or F in the pattern for a rate that is the same all over the picture.");
}

}  // namespace

void MapTab::draw(Context& context) {
  heading("Orbits");
  double x0 = context.scene().x0;
  if (slider("Start, x₀", x0, 0, 1, "%.3f")) context.edit([&](Scene& scene) { scene.x0 = x0; }, "x0");
  drawCounts(context);
  drawConstants(context);
  paragraph("Ctrl+click a slider to type its number.");
}

}  // namespace lyapunov::explorer
