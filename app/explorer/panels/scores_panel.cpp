#include "app/explorer/panels/scores_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lyapunov::explorer {
namespace {

/// The name at the left gives way to the figure at the right.
void drawScoreLine(const Box& box, float down, const std::string& name, const std::string& figure,
                   ImU32 colour) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float room = box.size().x - measure(figure, Face::Small).x - px(8);
  drawText(list, box.min + px(0, down), {0, 0}, fitted(name, Face::Small, room), colour);
  drawText(list, box.at(1, 0) + px(0, down), {1, 0}, figure, colour);
}

void drawScoreBar(const SpeedChart::Bar& bar) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(41)});
  const Box box = lastItem();
  tooltip(fmt::format("{}\n{}", bar.device, bar.detail));
  drawScoreLine(box, 0, bar.device, bar.score, ink::text);
  drawScoreLine(box, 15, bar.detail, bar.note, ink::muted);
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Box track{box.at(0, 1) - px(0, 7), box.max};
  list->AddRectFilled(track.min, track.max, ink::control, px(2));
  list->AddRectFilled(track.min, track.at(bar.length, 1), bar.marked ? ink::accent : ink::cool, px(2));
  if (bar.floor)
    list->AddRectFilled(track.at(*bar.floor, 0) - px(2, 2), track.at(*bar.floor, 1) + px(0, 2), ink::text);
}

void drawScoreTicks(const std::vector<Tick>& ticks) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(12)});
  const Box box = lastItem();
  for (const Tick& tick : ticks) {
    const ImVec2 at = box.at(tick.value, 0) - px(0, 2);
    const float pivot = tick.value < 0.05 ? 0 : tick.value > 0.95 ? 1 : 0.5F;
    ImGui::GetWindowDrawList()->AddLine(at - px(0, 4), at, ink::muted);
    drawText(ImGui::GetWindowDrawList(), at, {pivot, 0}, tick.label, ink::muted);
  }
}

}  // namespace

void ScoresPanel::draw(Context& context) {
  Explorer& explorer = context.explorer;
  Scoreboard& scoreboard = explorer.scoreboard;
  heading("Scores");
  // The scores come into sight as they arrive.
  if (std::exchange(ownRows_, scoreboard.rows()) < scoreboard.rows()) ImGui::SetScrollHereY(0);
  if (button(scoreboard.running() ? "Stop the suite" : "Run the suite on every device", shareOfLine(1))) {
    if (scoreboard.running()) {
      scoreboard.cancel();
    } else {
      explorer.comparison.cancel();
      explorer.devices.whenListed(
          [&scoreboard](const DeviceList::Listing& listing) { scoreboard.start(listing.devices); });
      ImGui::SetScrollHereY(0);
    }
  }
  if (scoreboard.running()) {
    progressBar(scoreboard.done(), shareOfLine(1));
    paragraph("It takes up to a minute. Other work, even moving the picture, lowers the scores.");
  }
  for (const std::string& problem : scoreboard.problems()) paragraph(problem, ink::problem);
  const SpeedChart& chart = scoreboard.chart();
  for (const SpeedChart::Group& group : chart.groups) {
    text(group.title, ink::text, Face::Strong);
    std::ranges::for_each(group.bars, drawScoreBar);
    drawScoreTicks(chart.ticks);
  }
  if (!chart.groups.empty()) paragraph(chart.caption);
}

}  // namespace lyapunov::explorer
