#include "app/explorer/panels/gradient_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/explorer/model/locks.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov::explorer {
namespace {

/// How far the histogram reaches past the ends of the gradients, so that they can be dragged outwards.
constexpr double axisMargin = 1.3;
constexpr int stripColours = 256;

template <class SomePalette>
auto& gradientOf(SomePalette& palette, bool chaos) {
  return chaos ? palette.chaos : palette.order;
}

/// Three digits are as fine as a drag goes, and keep scene files tidy.
double tidyRange(double size) {
  return std::stod(fmt::format("{:.3g}", std::clamp(size, minGradientRange, maxGradientRange)));
}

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

}  // namespace

std::shared_ptr<const Image> paletteStrip(const Palette& palette, Range exponents) {
  Field field{{stripColours, 1}};
  for (int column = 0; column < stripColours; ++column) {
    field.exponents.push_back(
        static_cast<float>(exponents.from + exponents.span() * (column + 0.5) / stripColours));
  }
  return std::make_shared<Image>(Colourer(palette).colour(field, 1, PixelFormat::Rgba8));
}

void GradientEditor::draw(Context& context) {
  const auto fields = context.explorer.canvas().fields();
  if (!fields.empty() && fields.front() != sampled_.lock()) {
    sampled_ = fields.front();
    sample_ = ExponentSample(fields);
  }
  heading("Gradient");
  drawHistogram(context);
  choice({"Order, λ < 0", "Chaos, λ > 0"}, side_);
  drawColours(context);
  drawSettings(context);
}

void GradientEditor::change(Context& context, const std::function<void(Gradient&)>& edit,
                            std::string_view gesture) const {
  context.edit(
      [&](Scene& scene) {
        Gradient& gradient = gradientOf(scene.palette, side_ == 1);
        const double range = gradient.range;
        edit(gradient);
        if (gradient.range != range) followRange(scene, false);
      },
      gesture);
}

void GradientEditor::drawHistogram(Context& context) {
  const Palette palette = context.scene().palette;
  if (!ImGui::IsAnyItemActive())
    axis_ = {-axisMargin * palette.order.range, axisMargin * palette.chaos.range};
  const Box outer = well(px(124));
  const Box bars{outer.min + px(8, 8), outer.max - px(8, 38)};
  const Box strip{bars.at(0, 1) + px(0, 3), bars.max + px(0, 17)};
  ImDrawList* list = ImGui::GetWindowDrawList();

  const int bins = std::max(1, static_cast<int>(bars.size().x / px(3)));
  const std::vector<int> counts = sample_.histogram(axis_.from, axis_.to, bins);
  const double tallest = std::max(1, *std::max_element(counts.begin(), counts.end()));
  const Colourer colourer(palette);
  for (int bin = 0; bin < bins; ++bin) {
    const ImU32 colour =
        inkOf(colourer.colourOf(static_cast<float>(axis_.from + axis_.span() * (bin + 0.5) / bins)));
    const float left = std::round(bars.at(1.0 * bin / bins, 0).x);
    const float right = std::round(bars.at((bin + 1.0) / bins, 0).x);
    const float top = std::round(bars.at(0, 1 - std::sqrt(counts[bin] / tallest)).y);
    list->AddRectFilled({left, top}, {right - px(1), bars.max.y}, IM_COL32(150, 155, 168, 170));
    list->AddRectFilled({left, strip.min.y}, {right, strip.max.y}, colour);
  }
  drawOutline(list, strip.grown(px(1)), ink::line, 0, px(1));
  drawText(list, strip.at(-axis_.from / axis_.span(), 1) + px(0, 4), {0.5F, 0}, "0", ink::muted);

  const ImVec2 next = ImGui::GetCursorScreenPos();
  drawHandle(context, {bars.min, strip.max}, false);
  drawHandle(context, {bars.min, strip.max}, true);
  ImGui::SetCursorScreenPos(next);
}

void GradientEditor::drawHandle(Context& context, const Box& box, bool chaos) {
  const double sign = chaos ? 1 : -1;
  const double range = gradientOf(context.scene().palette, chaos).range;
  const float x = std::round(box.at(std::clamp((sign * range - axis_.from) / axis_.span(), 0.0, 1.0), 0).x);
  ImGui::SetCursorScreenPos({x - px(7), box.min.y});
  ImGui::InvisibleButton(chaos ? "end of chaos" : "end of order", {px(14), box.size().y});
  if (const int steps = keyed(Takes::Sideways).steps; steps != 0) {
    side_ = chaos ? 1 : 0;
    change(
        context,
        [&](Gradient& gradient) { gradient.range = tidyRange(range * std::pow(1.05, sign * steps)); },
        "range");
  }
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1)) {
    const double exponent = axis_.from + axis_.span() * (ImGui::GetMousePos().x - box.min.x) / box.size().x;
    side_ = chaos ? 1 : 0;
    change(
        context,
        [&](Gradient& gradient) {
          gradient.range = tidyRange(std::max(sign * exponent, axis_.span() / 200));
        },
        "range");
  }
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImU32 colour = lit ? ink::accent : ink::text;
  list->AddRectFilled({x, box.min.y}, {x + px(1), box.max.y}, colour);
  list->AddRectFilled({x - px(3), box.max.y - px(17)}, {x + px(4), box.max.y + px(2)}, colour, px(3));
  drawText(list, {x, box.max.y + px(4)}, {0.5F, 0}, fmt::format("{}{:.3g}", chaos ? "+" : "−", range),
           colour);
}

void GradientEditor::drawColours(Context& context) {
  const std::vector<Rgb> colours = gradientOf(context.scene().palette, side_ == 1).colours;
  const auto count = static_cast<double>(colours.size());
  // The cells run as the histogram does, so order's start from the right.
  const auto placeOf = [&](double index) { return side_ == 1 ? index : count - 1 - index; };
  label("Colours");
  const float width = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetFrameHeight() - px(4);
  const bool clicked = ImGui::InvisibleButton("colours", {std::max(1.0F, width), ImGui::GetFrameHeight()});
  const Box box = lastItem();
  const Keyed keys = keyed(Takes::Sideways);
  tooltip("Click a colour to change it, or use the arrows and Enter");
  picked_ = static_cast<std::size_t>(
      placeOf(std::clamp(placeOf(static_cast<double>(picked_)) + keys.steps, 0.0, count - 1)));
  if (clicked) {
    const double place = std::floor((ImGui::GetMousePos().x - box.min.x) / box.size().x * count);
    picked_ = static_cast<std::size_t>(placeOf(std::clamp(place, 0.0, count - 1)));
  }
  if (clicked || keys.pressed) openPopup("picker");
  picked_ = std::min(picked_, colours.size() - 1);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const bool roomy = box.size().x / count > px(8);
  for (double index = 0; const Rgb colour : colours) {
    const double place = placeOf(index);
    const Box cell{box.at(place / count, 0), box.at((place + 1) / count, 1) - px(roomy ? 2 : 0, 0)};
    list->AddRectFilled(cell.min, cell.max, inkOf(colour), roomy ? px(3) : 0);
    if (roomy)
      drawOutline(list, cell, index == static_cast<double>(picked_) ? ink::text : ink::line, px(3), px(1));
    ++index;
  }

  const auto offset = static_cast<std::ptrdiff_t>(picked_);
  ImGui::SameLine(0, px(4));
  if (iconButton(icon::plus, "Repeat the marked colour", colours.size() < maxGradientColours)) {
    change(context, [&](Gradient& edited) {
      edited.colours.insert(edited.colours.begin() + offset, colours[picked_]);
    });
  }
  ImGui::SameLine(0, 0);
  if (iconButton(icon::minus, "Remove the marked colour", colours.size() > 1)) {
    change(context, [&](Gradient& edited) { edited.colours.erase(edited.colours.begin() + offset); });
  }
  if (ImGui::BeginPopup("picker")) {
    if (Rgb colour = colours[picked_]; pickColour(colour)) {
      change(
          context, [&](Gradient& edited) { edited.colours[picked_] = colour; }, "colour");
    }
    ImGui::EndPopup();
  }
}

void GradientEditor::drawSettings(Context& context) {
  Gradient gradient = gradientOf(context.scene().palette, side_ == 1);
  const auto keep = [&](Gradient& edited) { edited = gradient; };
  if (slider("Contrast", gradient.contrast, 0.1, 30, "%.2f", ImGuiSliderFlags_Logarithmic)) {
    change(context, keep, "contrast");
  }
  label("Curve");
  if (int curve = static_cast<int>(gradient.curve); choice({"Linear", "Exponential"}, curve)) {
    gradient.curve = static_cast<Curve>(curve);
    change(context, keep);
  }
  if (toggle("Steps, with no blending", gradient.stepped)) change(context, keep);

  if (bool follows = context.scene().survey.range; toggle("Exposure follows the view", follows)) {
    lockExposure(context.explorer, !follows);
  }
  tooltip("Fit both ranges to the exponents that are in view, and keep them so");
}

}  // namespace lyapunov::explorer
