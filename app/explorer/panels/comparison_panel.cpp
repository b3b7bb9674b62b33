#include "app/explorer/panels/comparison_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/explorer/model/wording.hpp"
#include "app/program/progress_bar.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

void drawBars(const Comparison& comparison) {
  double fastest = 1;
  for (const Comparison::Row& row : comparison.rows()) fastest = std::max(fastest, row.mis);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (const Comparison::Row& row : comparison.rows()) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(24)});
    const Box box = lastItem();
    const Box track{box.at(0, 1) - px(0, 5), box.max};
    std::string result = comparison.running() ? "…" : "not timed";
    if (row.field) result = fmt::format("{} mis   {}", groupedDigits(row.mis), durationText(row.seconds));
    drawText(list, box.min, {0, 0}, row.device.id(), ink::text);
    drawText(list, box.at(1, 0), {1, 0}, result, row.field ? ink::text : ink::muted);
    list->AddRectFilled(track.min, track.max, ink::control, px(2));
    if (row.field)
      list->AddRectFilled(track.min, track.at(std::max(0.01, row.mis / fastest), 1), ink::accent, px(2));
    if (!row.problem.empty()) paragraph(row.problem, ink::problem);
  }
}

}  // namespace

void compareDevices(Context& context) {
  context.open(Tab::Devices);
  context.explorer.scoreboard.cancel();
  context.explorer.devices.whenListed([&explorer = context.explorer](const DeviceList::Listing& listing) {
    explorer.comparison.start(atSize(explorer.shown(), explorer.shown().size, 1), explorer.cycleExit(),
                              listing.devices);
  });
}

void ComparisonPanel::draw(Context& context) {
  Comparison& comparison = context.explorer.comparison;
  heading("Comparison");
  if (button(comparison.running() ? "Stop" : "Time this view on every device", shareOfLine(1))) {
    comparison.running() ? comparison.cancel() : compareDevices(context);
  }
  if (comparison.rows().empty()) return;
  const Scene& scene = comparison.scene();
  paragraph(fmt::format("{} × {}, {} iterations, {}{}", scene.size.width, scene.size.height,
                        groupedDigits(static_cast<double>(scene.iterations)), nameOf(scene.precision),
                        comparison.cycleExit() ? ", effective mis" : ""));
  drawBars(comparison);
  if (comparison.rows().size() > 1) drawDifference(context);
  // The results come into sight as they arrive.
  const float bottom = ImGui::GetCursorPosY();
  if (std::exchange(bottom_, bottom) < bottom) ImGui::SetScrollHereY(1);
}

void ComparisonPanel::drawDifference(Context& context) {
  Comparison& comparison = context.explorer.comparison;
  heading("Where they differ");
  std::vector<std::string> ids;
  for (const Comparison::Row& row : comparison.rows()) ids.push_back(row.device.id());
  if (pair_.empty()) {
    const auto driven =
        std::ranges::find_if(ids, [](const std::string& id) { return !id.starts_with("cpu"); });
    pair_ = {0, driven == ids.end() ? 1 : static_cast<std::size_t>(driven - ids.begin())};
  }
  const float width = shareOfLine(2);
  for (std::size_t side = 0; side < pair_.size(); ++side) {
    if (side > 0) ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    if (const auto picked = menu(side == 0 ? "##first" : "##second", ids[pair_[side]], ids))
      pair_[side] = *picked;
  }
  const auto difference = comparison.difference(pair_[0], pair_[1]);
  if (!difference) return;
  if (difference->identicalShare == 1)
    return paragraph("Identical, bit for bit, in every pixel.", ink::good, Face::Body);

  paragraph(fmt::format("{:.4g}% of the exponents differ.", 100 * (1 - difference->identicalShare)),
            ink::text, Face::Body);
  toggle("Show them on the picture", onPicture_);
  if (!onPicture_) return;
  paragraph("Amber is at most one level of colour, and red is more.");
  const Frame frame = frameOf(comparison.scene());
  context.overlay = {{difference, &difference->image},
                     cornersOf(frame.bounds(), frame, context.explorer.frame())};
}

}  // namespace lyapunov::explorer
