#include "app/explorer/panels/gradient_editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/explorer/model/locks.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/formula/system.hpp"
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
  if (context.inVolume()) {
    sampled_.reset();
    sample_ = ExponentSample();
  } else if (!fields.empty() && fields.front() != sampled_.lock()) {
    sampled_ = fields.front();
    sample_ = ExponentSample(fields);
  }
  heading("Gradient");
  drawHistogram(context);
  choice({"Order, λ < 0", "Chaos, λ > 0"}, side_);
  Gradient gradient = gradientOf(context.scene().palette, side_ == 1);
  // The stops run as the histogram does, so order's start from the right.
  if (const auto gesture = stops_.draw(gradient, (side_ == 0) != gradient.reverse)) {
    change(
        context, [&](Gradient& edited) { takeColours(edited, gradient); }, *gesture);
  }
  drawCycles(context);
  drawSettings(context);
  drawFixedColours(context);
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
    axis_ = {-axisMargin * palette.order.reach(), axisMargin * palette.chaos.reach()};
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
  if (const Gradient& gradient = gradientOf(context.scene().palette, chaos);
      gradient.usesQuantiles() && gradient.equalise == 1)
    return;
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

void GradientEditor::drawCycles(Context& context) {
  Gradient gradient = gradientOf(context.scene().palette, side_ == 1);
  const auto keep = [&](Gradient& edited) { edited = gradient; };
  if (slider("Repeat", gradient.repeat, 1, 30, "%.2f", ImGuiSliderFlags_Logarithmic))
    change(context, keep, "repeat");
  if (slider("Offset", gradient.offset, 0, 1, "%.3f")) change(context, keep, "offset");
  tooltip("Shift the colours along. Between keyframes that differ in it, a film cycles them");
  const float width = shareOfLine(3);
  const auto flag = [&](const char* name, bool& on, std::string_view explanation) {
    if (choiceButton(name, on, {width, 0})) {
      on = !on;
      change(context, keep);
    }
    tooltip(explanation);
  };
  flag("Reverse", gradient.reverse, "Run the colours backwards");
  ImGui::SameLine();
  flag("Mirror", gradient.mirror, "Repeat there and back, with no seam");
  ImGui::SameLine();
  flag("Steps", gradient.stepped, "Do not blend the colours");
}

void GradientEditor::drawFixedColours(Context& context) {
  Palette palette = context.scene().palette;
  const auto keep = [&](Scene& scene) { scene.palette = palette; };
  heading("Zero and the infinities");
  if (bool on = palette.neutral > 0; toggle("Neutral band about λ = 0", on)) {
    const auto summed = static_cast<double>(context.scene().iterations - context.scene().warmup);
    palette.neutral = on ? tidyRange(formula::neutralBits / summed) : 0;
    context.edit(keep);
  }
  tooltip("Give one colour to exponents too small to have a sign, as quasi-periodic orbits' are");
  if (palette.neutral > 0 &&
      slider("Width", palette.neutral, 1e-6, 0.1, "%.6f", ImGuiSliderFlags_Logarithmic))
    context.edit(keep, "neutral");
  const auto fixed = [&](const char* name, Rgb& colour) {
    label(name);
    if (colourWell(name, colour, shareOfLine(1))) context.edit(keep, name);
  };
  if (palette.neutral > 0) fixed("Neutral", palette.neutralColour);
  fixed("Superstable", palette.minusInfinity);
  fixed("Escape", palette.plusInfinity);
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
  if (slider("Equalise", gradient.equalise, 0, 1, "%.2f")) {
    context.edit(
        [&](Scene& scene) {
          gradientOf(scene.palette, side_ == 1).equalise = gradient.equalise;
          updateEqualising(scene);
        },
        "equalise");
  }
  tooltip("At 1, each colour covers as much of the view as any other");

  if (bool follows = context.scene().survey.range; toggle("Exposure follows the view", follows)) {
    lockExposure(context.explorer, !follows);
  }
  tooltip("Fit both ranges to the exponents that are in view, and keep them so");
}

}  // namespace lyapunov::explorer
