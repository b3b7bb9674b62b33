#include "app/explorer/panels/stop_editor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/text.hpp"
#include "engine/colour/stops.hpp"

namespace lyapunov::explorer {
namespace {

/// The contents of a popup.
bool pickColour(Rgb& colour) {
  const ImVec4 before = ImGui::ColorConvertU32ToFloat4(inkOf(colour));
  float channels[] = {before.x, before.y, before.z};
  ImGui::SetNextItemWidth(px(220));
  const bool picked =
      ImGui::ColorPicker3("##picker", channels,
                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                              ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions);
  ImGui::SetNextItemWidth(px(220));
  if (std::string hex = hexOf(colour); textBox("##hex", hex, "#rrggbb", ImGuiInputTextFlags_AutoSelectAll)) {
    const std::string digits(trimmed(hex));
    const std::optional<Rgb> typed = parseRgb(digits.starts_with('#') ? digits : "#" + digits);
    colour = typed.value_or(colour);
    return typed.has_value();
  }
  if (!picked) return false;
  const auto level = [](float channel) { return static_cast<std::uint8_t>(std::lround(255 * channel)); };
  colour = {level(channels[0]), level(channels[1]), level(channels[2])};
  return true;
}

bool drawPicker(const char* popup, Rgb& colour) {
  if (!ImGui::BeginPopup(popup)) return false;
  const bool changed = pickColour(colour);
  ImGui::EndPopup();
  return changed;
}

std::size_t nearestStop(const Gradient& gradient, double position) {
  const auto distance = [&](std::size_t index) { return std::abs(gradient.positionOf(index) - position); };
  std::size_t nearest = 0;
  for (std::size_t index = 1; index < gradient.colours.size(); ++index) {
    // Of two at a hard edge, it is the one on the pointer's side.
    if (distance(index) < distance(nearest) || gradient.positionOf(index) <= position) nearest = index;
  }
  return nearest;
}

}  // namespace

bool colourWell(const char* id, Rgb& colour, float width) {
  ImGui::PushID(id);
  if (hotspot("well", {std::max(1.0F, width), ImGui::GetFrameHeight()})) openPopup("picker");
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(lastItem().min, lastItem().max, inkOf(colour), px(6));
  drawOutline(list, lastItem(), ImGui::IsItemHovered() ? ink::text : ink::pressed, px(6), px(1));
  const bool changed = drawPicker("picker", colour);
  ImGui::PopID();
  return changed;
}

bool StopEditor::drawBar(Gradient& gradient, bool flipped) {
  ImGui::InvisibleButton("stops", {std::max(px(20), ImGui::GetContentRegionAvail().x), px(42)});
  const Box bar{lastItem().min + px(6, 0), lastItem().max - px(6, 16)};
  const Keyed keys = keyed(Takes::Sideways);
  tooltip("Drag a stop, or click it for its colour. Click between stops to add one");
  const auto turned = [&](double share) { return flipped ? 1 - share : share; };
  const double pointer = turned((ImGui::GetMousePos().x - bar.min.x) / bar.size().x);
  const Gradient before = gradient;
  picked_ =
      std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(picked_) + (flipped ? -keys.steps : keys.steps),
                                 0, std::ssize(gradient.colours) - 1);
  if (ImGui::IsItemActivated()) {
    picked_ = nearestStop(gradient, pointer);
    grabbed_ = std::abs(gradient.positionOf(picked_) - pointer) * bar.size().x <= px(7) ||
               gradient.colours.size() == maxGradientColours;
    if (!grabbed_) picked_ = addStop(gradient, pointer);
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, px(3))) {
    picked_ = moveStop(gradient, picked_, std::round(pointer * 1000) / 1000);
    grabbed_ = false;
  }
  if (keys.pressed || (ImGui::IsItemDeactivated() && grabbed_)) openPopup("stop picker");

  ImDrawList* list = ImGui::GetWindowDrawList();
  const StopCurve curve(gradient);
  const auto columns = static_cast<int>(bar.size().x);
  for (int column = 0; column < columns; ++column) {
    list->AddRectFilled(bar.at(1.0 * column / columns, 0), bar.at((column + 1.0) / columns, 1),
                        inkOf(nearestRgb(curve.at(turned((column + 0.5) / columns)))));
  }
  drawOutline(list, bar.grown(px(1)), ink::line, 0, px(1));
  const bool crowded = static_cast<float>(gradient.colours.size()) * px(6) > bar.size().x;
  const auto drawStop = [&](std::size_t index, ImU32 edge) {
    const ImVec2 tip{std::round(bar.at(turned(gradient.positionOf(index)), 0).x), bar.max.y};
    if (crowded && index != picked_) return list->AddRectFilled(tip + px(0, 2), tip + px(1, 6), ink::pressed);
    const Box handle{tip + px(-5, 5), tip + px(5, 16)};
    list->AddTriangleFilled(tip, tip + px(4, 6), tip + px(-4, 6), edge);
    list->AddRectFilled(handle.min, handle.max, inkOf(gradient.colours[index]), px(2));
    drawOutline(list, handle, edge, px(2), px(1));
  };
  for (std::size_t index = 0; index < gradient.colours.size(); ++index) drawStop(index, ink::muted);
  drawStop(picked_, ink::accent);
  return gradient != before;
}

std::optional<std::string_view> StopEditor::draw(Gradient& gradient, bool flipped) {
  std::optional<std::string_view> gesture;
  if (drawBar(gradient, flipped)) gesture = "stop";
  if (drawPicker("stop picker", gradient.colours[picked_])) gesture = "colour";

  label("Stop");
  const std::size_t count = gradient.colours.size();
  if (colourWell("stop", gradient.colours[picked_], shareOfLine(1) - 2 * ImGui::GetFrameHeight() - px(4)))
    gesture = "colour";
  ImGui::SameLine(0, px(4));
  if (iconButton(icon::plus, "Add a stop beside this one", count < maxGradientColours)) {
    const double inwards = picked_ > 0 ? gradient.positionOf(picked_ - 1) : 1;
    picked_ =
        addStop(gradient, std::midpoint(gradient.positionOf(picked_),
                                        picked_ + 1 < count ? gradient.positionOf(picked_ + 1) : inwards));
    gesture = "";
  }
  ImGui::SameLine(0, 0);
  if (iconButton(icon::minus, "Remove this stop", count > 1)) {
    removeStop(gradient, picked_);
    picked_ = std::min(picked_, count - 2);
    gesture = "";
  }
  if (double position = gradient.positionOf(picked_); slider("Position", position, 0, 1, "%.3f")) {
    picked_ = moveStop(gradient, picked_, position);
    gesture = "stop";
  }
  return gesture;
}

}  // namespace lyapunov::explorer
