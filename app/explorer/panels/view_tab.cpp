#include "app/explorer/panels/view_tab.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/explorer/model/flying.hpp"
#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/wording.hpp"
#include "app/explorer/panels/volume_tab.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

void drawPlace(Context& context) {
  Explorer& explorer = context.explorer;
  const View view = explorer.frame().view;
  Rates centre{view.a.centre(), view.b.centre()};
  const Axes axes = context.scene().axes;
  context.offerFocus(Focus::Centre);
  if (drawRate(context, "Centre " + axisLabel(axes.a), centre.a)) setCentre(explorer, centre);
  if (drawRate(context, "Centre " + axisLabel(axes.b), centre.b)) setCentre(explorer, centre);
  label("Zoom");
  const double zoom = zoomOf(explorer);
  const bool whole = zoom >= 1e4 && zoom < 1e16;
  if (const auto typed =
          context.entries.draw("##zoom", whole ? groupedDigits(zoom) : fmt::format("{:.5g}", zoom))) {
    explorer.attempt([&] { setZoom(explorer, parseZoom(*typed)); });
  }
  tooltip("How many times smaller than the map's whole view");
  const float width = shareOfLine(2);
  if (button("Home", width)) goHome(explorer);
  tooltip("Back to the view as it was opened   Home");
  ImGui::SameLine();
  if (button("Lift to 3D", width)) switchDimensions(explorer);
  tooltip("Give the picture a third axis, and fly through it   V");
}

void drawShape(Context& context) {
  Explorer& explorer = context.explorer;
  View view = explorer.frame().view;
  heading("Shape");
  const float width = shareOfLine(3);
  if (button("Open out", width)) openOut(explorer);
  tooltip("Find the stretch and skew that make needles round   O");
  ImGui::SameLine();
  if (button("Square", width)) makeSquare(explorer);
  tooltip("No skew, and the same scale for both axes   U");
  ImGui::SameLine();
  if (button("Upright", width)) setView(explorer, {view.a, view.b, 0, 0, view.swapAxes});
  tooltip("No rotation and no skew");
  if (slider("Rotation", view.rotation, -180, 180, "%.1f°")) setView(explorer, view, "rotation");
  if (slider("Skew", view.skew, -60, 60, std::abs(view.skew) > 80 ? "%.5f°" : "%.1f°")) {
    setView(explorer, view, "skew");
  }
  if (toggle((axisLabel(context.scene().axes.a) + " runs left to right").c_str(), view.swapAxes))
    setView(explorer, view);
}

void drawRanges(Context& context) {
  Explorer& explorer = context.explorer;
  heading("Ranges");
  View view = explorer.frame().view;
  const std::string a = axisLabel(context.scene().axes.a);
  const std::string b = axisLabel(context.scene().axes.b);
  for (const auto& [name, value] : {std::pair(a + " from", &view.a.from), std::pair(a + " to", &view.a.to),
                                    std::pair(b + " from", &view.b.from), std::pair(b + " to", &view.b.to)}) {
    if (drawRate(context, name, *value)) setView(explorer, view);
  }
}

}  // namespace

bool drawRate(Context& context, const std::string& name, double& value, float spare) {
  const std::string exact = fmt::format("{}", value);
  const std::string rounded = rateText(value, context.explorer.frame());
  label(name);
  if (spare > 0) ImGui::SetNextItemWidth(-spare);
  const auto typed =
      context.entries.draw(("##" + name).c_str(), exact.size() <= rounded.size() ? exact : rounded);
  return typed && context.explorer.attempt([&] { value = parseNumber(name, *typed); });
}

void drawViewTab(Context& context) {
  const Explorer& explorer = context.explorer;
  if (context.inVolume()) {
    drawVolumeTab(context);
  } else {
    drawPlace(context);
    drawShape(context);
    drawRanges(context);
  }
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
