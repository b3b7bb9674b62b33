#include "app/explorer/panels/view_tab.hpp"

#include <fmt/format.h>

#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/navigation.hpp"
#include "app/explorer/model/wording.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

/// Returns whether `value` was typed over.
bool drawCoordinate(Context& context, const std::string& name, double& value) {
  const std::string exact = fmt::format("{}", value);
  const std::string rounded = rateText(value, context.explorer.frame());
  label(name);
  const auto typed =
      context.entries.draw(("##" + name).c_str(), exact.size() <= rounded.size() ? exact : rounded);
  return typed && context.explorer.attempt([&] { value = parseNumber(name, *typed); });
}

}  // namespace

void drawViewTab(Context& context) {
  Explorer& explorer = context.explorer;
  View view = context.scene().view;
  heading("Coordinates");
  for (const auto& [name, value] : {std::pair("A from", &view.a.from), std::pair("A to", &view.a.to),
                                    std::pair("B from", &view.b.from), std::pair("B to", &view.b.to)}) {
    if (drawCoordinate(context, name, *value)) setView(explorer, view);
  }
  if (slider("Rotation", view.rotation, -180, 180, "%.1f°")) setView(explorer, view, "rotation");
  if (slider("Skew", view.skew, -60, 60, "%.1f°")) setView(explorer, view, "skew");
  if (toggle("A runs left to right", view.swapAxes)) setView(explorer, view);

  const float width = shareOfLine(3);
  if (button("Home", width)) setView(explorer, explorer.home);
  tooltip("Back to the view as it was opened");
  ImGui::SameLine();
  if (button("Upright", width)) setView(explorer, {view.a, view.b, 0, 0, view.swapAxes});
  tooltip("No rotation and no skew");
  ImGui::SameLine();
  if (button("Square", width)) setView(explorer, withSquarePixels(explorer.frame()));
  tooltip("The same scale for A and B");

  heading("Display");
  toggle("Axes", context.preferences().axes);
  label("Smoothing");
  int chosen = context.preferences().samples - 1;
  if (choice({"Off", "2×2", "3×3", "4×4"}, chosen)) context.preferences().samples = chosen + 1;
  if (explorer.shown().samples < context.preferences().samples) {
    paragraph(fmt::format("Here the precision or the window's size allows only {0}×{0}.",
                          explorer.shown().samples));
  }
}

}  // namespace lyapunov::explorer
