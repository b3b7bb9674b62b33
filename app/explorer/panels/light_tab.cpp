#include "app/explorer/panels/light_tab.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "engine/scene/direction.hpp"

namespace lyapunov::explorer {
namespace {

struct Finish {
  const char* name;
  double gloss;
  double metal;
};

constexpr std::array finishes{Finish{"Matt", 0, 0}, Finish{"Satin", Lighting{}.gloss, 0},
                              Finish{"Glass", 0.9, 0.3}, Finish{"Metal", 0.75, 1}};

/// The sky from above: its edge is the horizon, and its middle is overhead. Returns whether the light moved.
bool drawDome(Lighting& lighting, bool lit) {
  ImGui::InvisibleButton("dome", {std::max(1.0F, shareOfLine(1)), px(150)});
  const ImVec2 middle = lastItem().at(0.5, 0.5);
  const float radius = px(66);
  const bool dragged = ImGui::IsItemActive();
  if (dragged) {
    const ImVec2 offset = ImGui::GetIO().MousePos - middle;
    const double degrees = std::atan2(-offset.y, offset.x) * 180 / std::numbers::pi;
    lighting.angle = std::fmod(std::round(degrees) + 360, 360);
    lighting.height = std::round(90 * std::max(0.0F, 1 - std::hypot(offset.x, offset.y) / radius));
  } else {
    tooltip("Drag the light; the middle is overhead");
  }

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCircleFilled(middle, radius, ink::well);
  for (const float ring : {1.0F, 2.0F, 3.0F}) list->AddCircle(middle, radius * ring / 3, ink::line);
  const auto [cos, sin] = direction(lighting.angle);
  const double reach = radius * (1 - lighting.height / 90);
  const ImVec2 lamp = middle + positionOf({cos * reach, -sin * reach});
  list->AddLine(middle, lamp, ink::muted, px(1));
  list->AddCircleFilled(lamp, px(12), ink::accentWash);
  list->AddCircleFilled(lamp, px(7), lit ? ink::accent : ink::muted);
  return dragged;
}

}  // namespace

void drawLightTab(Context& context) {
  Lighting lighting = context.scene().lighting;
  const auto apply = [&](std::string_view gesture) {
    if (lighting == context.scene().lighting) return;
    context.edit([&](Scene& scene) { scene.lighting = lighting; }, gesture);
  };
  // A control that would change nothing without relief turns it on.
  const auto show = [&](std::string_view gesture) {
    if (!lighting.isOn() && !context.inVolume()) lighting.relief = 1;
    apply(gesture);
  };

  heading("Surface");
  if (!context.inVolume()) {
    if (bool on = lighting.isOn(); toggle("Light the ordered regions", on)) {
      lighting.relief = on ? 1 : 0;
      apply({});
    }
    if (slider("Relief", lighting.relief, 0, 5, "%.2f")) apply("relief");
  }
  const bool lit = lighting.isOn() || context.inVolume();
  if (slider("Gloss", lighting.gloss, 0, 1, "%.2f")) show("gloss");
  if (slider("Metal", lighting.metal, 0, 1, "%.2f")) show("metal");
  const float width = std::max(1.0F, shareOfLine(finishes.size()));
  for (const auto& [name, gloss, metal] : finishes) {
    if (name != finishes.front().name) ImGui::SameLine();
    const bool chosen = lit && lighting.gloss == gloss && lighting.metal == metal;
    if (!choiceButton(name, chosen, {width, 0})) continue;
    lighting.gloss = gloss;
    lighting.metal = metal;
    show({});
  }

  heading("Light");
  if (drawDome(lighting, lit)) show("light");
  if (slider("Angle", lighting.angle, 0, 360, "%.0f°")) show("light angle");
  if (slider("Height", lighting.height, 0, 90, "%.0f°")) show("light height");
}

}  // namespace lyapunov::explorer
