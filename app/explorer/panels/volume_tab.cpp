#include "app/explorer/panels/volume_tab.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/explorer/model/flying.hpp"
#include "app/explorer/model/volumes.hpp"
#include "app/explorer/panels/view_tab.hpp"
#include "engine/base/text.hpp"
#include "engine/scene/axes.hpp"

namespace lyapunov::explorer {
namespace {

void drawMatter(Context& context) {
  Explorer& explorer = context.explorer;
  const Scene now = context.scene();
  label("Look");
  if (int look = static_cast<int>(now.volume.look);
      choice({"Glass", "Solid"}, look) && look != static_cast<int>(now.volume.look)) {
    switchLook(explorer);
  }
  const Range levels = usualLevels(now);
  if (double level = levelOf(now);
      slider("Level", level, levels.from, levels.to, "%.3g", ImGuiSliderFlags_NoRoundToFormat)) {
    changeSetting(explorer, "level", level == 0 ? 0 : roundedToDigits(level, 4), "level");
  }
  tooltip("There is matter where the exponent is below this   { }");
  ImGui::BeginDisabled(now.volume.look != Look::Glass);
  const double scale = 1 / std::min(1.0, -levels.from);
  if (double density = densityOf(now);
      slider("Density", density, scale, 500 * scale, "%.1f", ImGuiSliderFlags_Logarithmic)) {
    changeSetting(explorer, "density", density, "density");
  }
  ImGui::EndDisabled();
  if (double steps = now.volume.steps;
      slider("Steps", steps, 100, 5000, "%.0f", ImGuiSliderFlags_Logarithmic)) {
    changeSetting(explorer, "steps", std::int64_t{std::llround(std::clamp<double>(steps, 1, maxVolumeSteps))},
                  "steps");
  }
  tooltip("A ray's samples over the box's diagonal. More bring out thinner parts");
  const bool follows = (now.survey.level || !now.volume.level) && (now.survey.density || !now.volume.density);
  if (bool on = follows; toggle("Level and density follow the box", on)) {
    const Value word(std::string("auto"));
    context.edit([&](Scene& scene) {
      scene = edited(scene, {{"level", on ? word : levelOf(now)}, {"density", on ? word : densityOf(now)}});
    });
  }

  if (bool cut = now.volume.cut.has_value(); toggle("Cut the box", cut)) switchCut(explorer);
  if (double percent = 100 * cutShare(now);
      slider("Cut at", percent, 100 * leastCutShare, 100, "%.1f%%", ImGuiSliderFlags_AlwaysClamp)) {
    changeSetting(explorer, "cut", depthAtShare(now, percent / 100), "cut");
  }
  tooltip(fmt::format("The face is the flat picture at {} = {:.6g}   < >", depthOf(now)->text(),
                      depthAtShare(now, cutShare(now))));
}

void drawCamera(Context& context) {
  Explorer& explorer = context.explorer;
  const Scene now = context.scene();
  heading("Light and camera");
  if (double angle = now.lighting.angle; slider("Light angle", angle, 0, 360, "%.0f°"))
    context.edit([&](Scene& scene) { scene.lighting.angle = angle; }, "light angle");
  if (double height = now.lighting.height; slider("Light height", height, 0, 90, "%.0f°"))
    context.edit([&](Scene& scene) { scene.lighting.height = height; }, "light height");
  if (double fov = now.volume.fov; slider("Lens", fov, 10, 120, "%.0f°"))
    changeSetting(explorer, "fov", fov, "fov");
  tooltip("The degrees of view across the picture's shorter side");

  const Camera camera = Camera::of(now);
  const VolumeBox box(now);
  context.offerFocus(Focus::Centre);
  for (const auto& [name, place] : {std::pair("Eye", camera.eye), std::pair("Target", camera.target)}) {
    const VolumePoint point = box.pointAt(place);
    const Frame thousandths{now.view, {1000, 1000}};
    label(name);
    const auto typed = context.entries.draw(
        fmt::format("##{}", name).c_str(),
        fmt::format("{}, {}, {}", rateText(point.up, thousandths), rateText(point.across, thousandths),
                    rateText(point.depth, thousandths)));
    tooltip(fmt::format("{}, {}, {}", upOf(now).text(), acrossOf(now).text(), depthOf(now)->text()));
    if (!typed) continue;
    context.edit([&, key = lowerCase(name)](Scene& scene) {
      camera.applyTo(scene);
      scene =
          edited(scene, {{key, parseValue(*std::ranges::find(sceneSettings(), key, &Setting::key), *typed)}});
    });
  }
  if (button("Home", shareOfLine(1))) resetCamera(explorer);
  tooltip("Back to the first camera   Home");
}

void drawBox(Context& context) {
  const Scene now = context.scene();
  heading("Box");
  for (const NumberName& axis : {now.axes.a, now.axes.b, depthOf(now).value()}) {
    Range range = std::get<Range>(amountOf(now, axis));
    const bool from = drawRate(context, axis.text() + " from", range.from);
    if (drawRate(context, axis.text() + " to", range.to) || from)
      context.edit([&](Scene& scene) { setAmount(scene, axis, range); });
  }
}

}  // namespace

void drawVolumeTab(Context& context) {
  if (button("Back to the flat picture", shareOfLine(1))) return switchDimensions(context.explorer);
  tooltip("Or click a surface, for the flat picture through it   V");
  drawMatter(context);
  drawCamera(context);
  drawBox(context);
}

void drawCompass(const Context& context) {
  if (context.free.size().x < px(240) || context.free.size().y < px(240)) return;
  const Scene& scene = context.scene();
  const Camera camera = Camera::of(scene);
  const VolumeBox box(scene);
  const VolumePoint centre = box.pointAt({});
  const ImVec2 hub = context.free.at(1, 1) - px(60, 60);
  ImDrawList* list = ImGui::GetBackgroundDrawList();
  list->AddCircleFilled(hub, px(48), ink::shadow);
  const std::tuple<NumberName, double VolumePoint::*, ImU32> arms[] = {
      {upOf(scene), &VolumePoint::up, ink::accent},
      {acrossOf(scene), &VolumePoint::across, ink::cool},
      {depthOf(scene).value(), &VolumePoint::depth, ink::good}};
  for (const auto& [axis, part, colour] : arms) {
    VolumePoint along = centre;
    along.*part += std::abs(std::get<Range>(amountOf(scene, axis)).span());
    const Vector3 way = box.placeOf(along).unit();
    const ImVec2 arm = positionOf({way.dot(camera.right()), -way.dot(camera.up())});
    list->AddLine(hub, hub + arm * px(26), colour, px(way.dot(camera.forward()) > 0 ? 1 : 2));
    drawText(list, hub + arm * px(36), {0.5F, 0.5F}, axis.text(), colour);
  }
}

}  // namespace lyapunov::explorer
