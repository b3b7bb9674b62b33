#include "app/explorer/panels/export_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "app/explorer/panels/gallery.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

/// A change that may be refused. It is made once every control has been drawn.
using PlanChange = std::function<void()>;

std::optional<std::string> drawNumberBox(Context& context, const char* id, const std::string& value) {
  ImGui::SetNextItemWidth(px(72));
  return context.entries.draw(id, value);
}

void drawSizeMenu(Context& context, ExportPlan& plan, bool withPapers, PlanChange& change) {
  const Size window = context.explorer.shown().size;
  const std::array sides{std::max(window.width, window.height), 1920, 3840, 7680};
  std::vector<std::string> names{"Window", "2K", "4K", "8K"};
  std::string current = plan.paper() ? std::string(plan.paper()->name) : "Custom";
  for (std::size_t index = 0; index < sides.size(); ++index) {
    if (plan.linked() && sides[index] == std::max(plan.size().width, plan.size().height))
      current = names[index];
  }
  for (const Paper& paper : withPapers ? papers() : papers().first(0)) names.emplace_back(paper.name);
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto picked = menu("##sizes", current, names)) {
    change = [&plan, sides, index = *picked] {
      index < sides.size() ? plan.setLongSide(sides[index]) : plan.setPaper(papers()[index - sides.size()]);
    };
  }
}

void drawSizeRow(Context& context, ExportPlan& plan, bool withPapers, PlanChange& change) {
  label("Size");
  if (const auto typed = drawNumberBox(context, "##Width", std::to_string(plan.size().width)))
    change = [&plan, typed] { plan.setWidth(parseInt("Width", *typed)); };
  ImGui::SameLine(0, px(2));
  if (iconButton(plan.linked() ? icon::locked : icon::unlocked,
                 plan.linked() ? "The sides keep the picture's shape. Click to set each"
                               : "Go back to the picture's shape"))
    change = [&plan] { plan.link(!plan.linked()); };
  ImGui::SameLine(0, px(2));
  if (const auto typed = drawNumberBox(context, "##Height", std::to_string(plan.size().height)))
    change = [&plan, typed] { plan.setHeight(parseInt("Height", *typed)); };
  ImGui::SameLine();
  drawSizeMenu(context, plan, withPapers, change);
}

void drawShapeRow(ExportPlan& plan, bool stretches) {
  label("Shape");
  if (button(plan.size().height > plan.size().width ? "Portrait###turn" : "Landscape###turn", px(92)))
    plan.turn();
  tooltip("Turn the frame");
  ImGui::SameLine();
  constexpr std::array fits{Fit::Crop, Fit::Extend, Fit::Stretch};
  auto chosen = static_cast<int>(std::ranges::find(fits, plan.fit) - fits.begin());
  ImGui::BeginDisabled(!plan.reshapes());
  if (stretches ? choice({"Crop", "Extend", "Stretch"}, chosen) : choice({"Crop", "Extend"}, chosen))
    plan.fit = fits.at(chosen);
  ImGui::EndDisabled();
}

void drawPrintRow(Context& context, ExportPlan& plan, PlanChange& change) {
  label("Print dpi");
  const std::optional<double> dpi = plan.dpi();
  if (const auto typed = drawNumberBox(context, "##dpi", dpi ? fmt::format("{:g}", *dpi) : "")) {
    change = [&plan, typed] {
      plan.setDpi(trimmed(*typed).empty() ? std::nullopt : std::optional(parseNumber("dpi", *typed)));
    };
  }
  ImGui::SameLine();
  const double width = plan.size().width / dpi.value_or(1);
  const double height = plan.size().height / dpi.value_or(1);
  const std::string printed =
      fmt::format("{:.1f} × {:.1f} cm,  {:.1f} × {:.1f} in", width * 2.54, height * 2.54, width, height);
  text(fitted(dpi ? printed : "Type one, or pick a paper size", Face::Body, ImGui::GetContentRegionAvail().x),
       ink::muted);
}

void drawSamplesMenu(ExportPlan& plan, const std::string& ending, float width) {
  constexpr std::array counts{1, 2, 3, 4, 6, 8, maxSamples, 0};
  const auto nameOfCount = [](int count) {
    return count == 0 ? "Auto samples" : count == 1 ? "1 sample" : fmt::format("{0} × {0} samples", count);
  };
  std::vector<std::string> names(counts.size());
  std::ranges::transform(counts, names.begin(), nameOfCount);
  const Scene scene = plan.sceneFor("picture" + ending);
  ImGui::SetNextItemWidth(width);
  if (const auto picked = menu("##samples", nameOfCount(scene.autoSamples ? 0 : scene.samples), names))
    plan.setSamples(counts.at(*picked));
}

Box aboutCentre(const Box& box, std::array<double, 2> shares) {
  return {box.at(0.5 - shares[0] / 2, 0.5 - shares[1] / 2), box.at(0.5 + shares[0] / 2, 0.5 + shares[1] / 2)};
}

}  // namespace

bool drawPictureOptions(Context& context, ExportPlan& plan, std::string& ending) {
  PlanChange change;
  drawSizeRow(context, plan, true, change);
  drawShapeRow(plan, !context.inVolume());
  drawPrintRow(context, plan, change);
  label("Quality");
  drawSamplesMenu(plan, ending, shareOfLine(2));
  ImGui::SameLine();
  if (int deep = plan.optionsFor("picture" + ending).depth == 16 ? 1 : 0;
      choice({"8 bits", "16 bits"}, deep)) {
    plan.depth = deep == 1 ? 16 : 8;
    if (deep == 1 && !holdsDeepColour("picture" + ending)) ending = ".tif";
  }
  tooltip("Only a TIFF holds 16 bits");
  if (change) change();
  return change != nullptr;
}

bool drawFilmOptions(Context& context, ExportPlan& plan, const std::string& ending) {
  PlanChange change;
  drawSizeRow(context, plan, false, change);
  label("Quality");
  drawSamplesMenu(plan, ending, -FLT_MIN);
  if (const Size even = evenSides(plan.size()); ending == ".mp4" && even != plan.size()) {
    text(fmt::format("An .mp4 needs even sides, so it will be {} × {}.", even.width, even.height),
         ink::accent, Face::Small);
  }
  if (change) change();
  return change != nullptr;
}

void drawExportPreview(Context& context, const ExportPlan& plan, const Box& room) {
  const ExportPreview preview = plan.preview();
  const double wider =
      1.0 * preview.scene.size.width / preview.scene.size.height * room.size().y / room.size().x;
  const Box exact = aboutCentre(room, {std::min(1.0, wider), std::min(1.0, 1 / wider)});
  const Box box{{std::floor(exact.min.x), std::floor(exact.min.y)},
                {std::ceil(exact.max.x), std::ceil(exact.max.y)}};
  drawThumbnail(context, box, "export", preview.scene, /*urgent=*/true);

  ImDrawList* list = ImGui::GetWindowDrawList();
  const Box frame = aboutCentre(box, preview.frame);
  constexpr ImU32 veil = IM_COL32(22, 24, 30, 185);
  const bool narrower = preview.frame[0] < 1;
  list->AddRectFilled(box.min, narrower ? frame.at(0, 1) : frame.at(1, 0), veil);
  list->AddRectFilled(narrower ? frame.at(1, 0) : frame.at(0, 1), box.max, veil);
  drawOutline(list, aboutCentre(box, preview.picture), ink::muted, 0, px(1));
  drawOutline(list, frame, ink::text, 0, px(2));
}

}  // namespace lyapunov::explorer
