#include "app/explorer/panels/overlays.hpp"

#include <algorithm>
#include <vector>

#include "app/explorer/model/moves.hpp"
#include "app/explorer/model/wording.hpp"
#include "app/explorer/panels/lock_bar.hpp"
#include "app/explorer/panels/messages.hpp"
#include "app/program/progress_bar.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/svg/figure_words.hpp"

namespace lyapunov::explorer {
namespace {

/// In points. With less room than this beside the panel, the speed and the readout are left out.
constexpr float leastOverlayRoom = 80;
/// With less, the legend would cover the readout, which names the period too.
constexpr float leastLegendRoom = 600;

struct BadgeWord {
  std::string text;
  ImU32 colour;
  Face face = Face::Body;
  bool swatch = false;  ///< A patch of the colour stands in the text's place.
};
/// Words that share a line if they can.
using BadgePhrase = std::vector<BadgeWord>;

/// Begins an overlay in the corner `pivot` of the room, with as many lines as the room's width calls for.
void beginBadge(const char* id, const Box& room, ImVec2 pivot, const std::vector<BadgePhrase>& phrases) {
  const ImVec2 padding = px(room.size().x < px(200) ? 7 : 12, 8);
  const float width = room.size().x - 2 * padding.x;
  const float gap = px(6);
  std::vector<std::pair<ImVec2, BadgeWord>> placed;
  ImVec2 pen;
  float widest = 0;
  const auto makeRoom = [&](float needed) {
    if (pen.x > 0 && pen.x + needed > width) pen = {0, pen.y + ImGui::GetTextLineHeight() + px(2)};
  };
  for (const BadgePhrase& phrase : phrases) {
    float whole = -gap;
    for (const BadgeWord& word : phrase) whole += measure(word.text, word.face).x + gap;
    makeRoom(whole);
    for (BadgeWord word : phrase) {
      word.text = fitted(word.text, word.face, width);
      const float length = measure(word.text, word.face).x;
      makeRoom(length);
      placed.emplace_back(pen, std::move(word));
      widest = std::max(widest, pen.x + length);
      pen.x += length + gap;
    }
    pen.x += px(8);
  }
  ImGui::SetNextWindowSize(ImVec2(widest, pen.y + ImGui::GetTextLineHeight()) + padding * 2);
  beginOverlay(id, room.at(pivot.x, pivot.y), pivot, padding);
  for (const auto& [place, word] : placed) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetWindowPos() + padding + place;
    if (word.swatch) {
      const ImVec2 opposite = corner + measure(word.text, word.face);
      list->AddRectFilled(corner, opposite, word.colour);
      list->AddRect(corner, opposite, ink::pressed);
    } else {
      drawText(list, corner, {0, 0}, word.text, word.colour, word.face);
    }
  }
}

/// Returns the place of its foot.
float drawSpeed(const Context& context, const Box& room) {
  const Explorer& explorer = context.explorer;
  const RenderStatus status = explorer.status();
  const bool measured = status.report && !status.report->contributions.empty();
  const std::string device = measured ? status.report->contributions.front().device.id() : explorer.backend();
  const std::optional<double> speed = measured && !status.misSoFar ? status.report->mis : status.misSoFar;
  const bool narrow = room.size().x < px(200);
  const char* effective = narrow ? "eff. mis" : "effective mis";
  std::vector<BadgePhrase> phrases{{{device == "cpu:0" ? "cpu" : device, ink::text, Face::Strong},
                                    {std::string(nameOf(explorer.scene().precision)), ink::muted}},
                                   {{speed ? groupedDigits(*speed) : "…", ink::accent, Face::Strong},
                                    {explorer.cycleExit() ? effective : "mis", ink::muted}}};
  if (measured && !status.misSoFar && room.size().x > px(340)) {
    phrases.push_back({{durationText(status.report->seconds.total), ink::muted}});
  }
  if (status.building && !status.finished) phrases = {phrases.front(), {{"building a kernel…", ink::accent}}};
  if (narrow) phrases.erase(phrases.begin());
  if (!context.inVolume())
    phrases.push_back({{zoomText(zoomOf(explorer)), ink::text, Face::Strong}, {"zoom", ink::muted}});
  phrases.push_back(
      {{groupedDigits(static_cast<double>(explorer.shown().iterations)), ink::text, Face::Strong},
       {"iterations", ink::muted}});
  if (!explorer.surveyRefusal().empty())
    phrases.push_back({{"needs a time step: see the Map tab", ink::problem}});
  if (status.nothingInSight)
    phrases.push_back({{"nothing in sight: raise the level, or press Home", ink::accent}});
  if (explorer.opener.running()) phrases.push_back({{"opening out…", ink::accent}});
  beginBadge("speed", room, {0, 0}, phrases);
  if (!status.finished && status.progress > 0) {
    const Box box = Box{ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()};
    const Box track{box.at(0, 1) + px(10, -4), box.max - px(10, 2)};
    ImGui::GetWindowDrawList()->AddRectFilled(track.min, track.at(status.progress, 1),
                                              status.reached < Quality::Full ? ink::accent : ink::muted);
  }
  const float foot = ImGui::GetWindowPos().y + ImGui::GetWindowSize().y;
  ImGui::End();
  return foot;
}

/// Returns the place of its top.
float drawReadout(const Context& context, const Box& room, Point pointer) {
  const Frame frame = context.explorer.frame();
  const Point centre{std::floor(pointer.x) + 0.5, std::floor(pointer.y) + 0.5};
  const Scene& scene = context.scene();
  const Rates rates = frame.ratesAt(centre);
  std::vector<BadgePhrase> phrases{
      {{axisLabel(scene.axes.a), ink::muted}, {rateText(rates.a, frame), ink::text, Face::Mono}},
      {{axisLabel(scene.axes.b), ink::muted}, {rateText(rates.b, frame), ink::text, Face::Mono}}};
  const std::optional<float> exponent = context.explorer.canvas().exponentAt(frame, centre);
  if (exponent && context.explorer.surveyRefusal().empty()) {
    const ImU32 signInk = *exponent > 0 ? ink::cool : ink::accent;
    phrases.push_back({{showSymbol(scene.show), ink::muted},
                       {shownText(scene.show, *exponent, scene.figure.unit),
                        scene.show > Show::Sum ? ink::text : signInk, Face::Mono}});
  }
  beginBadge("readout", room, {0, 1}, phrases);
  const float top = ImGui::GetWindowPos().y;
  ImGui::End();
  return top;
}

void drawPeriodLegend(const Scene& scene, const Box& room) {
  std::vector<BadgePhrase> phrases;
  for (const auto& [colour, label] : periodLegend(scene))
    phrases.push_back({{"00", inkOf(colour), Face::Body, true}, {label, ink::text}});
  if (phrases.empty()) return;
  beginBadge("legend", room, {1, 1}, phrases);
  ImGui::End();
}

}  // namespace

void drawOverlays(Context& context, const Box& room, std::optional<Point> pointer) {
  Box inside = room.grown(-px(12));
  float bottom = inside.max.y - px(44);
  if (inside.size().x >= px(leastOverlayRoom)) {
    // The button that brings the panel back has the top right corner.
    const Box top{inside.min, inside.max - px(context.preferences().panel ? 0 : 42, 0)};
    drawLockBar(context, {top.min.x, drawSpeed(context, top) + px(6)}, top.size().x);
    inside.max.y = std::min(inside.max.y, ImGui::GetIO().DisplaySize.y - context.messageStrip);
    if (inside.size().x >= px(leastLegendRoom) && !context.inVolume())
      drawPeriodLegend(context.scene(), {inside.at(0.5F, 0), inside.max});
    if (pointer) bottom = std::min(bottom, drawReadout(context, inside, *pointer) - px(8));
  }
  drawMessages(context, {inside.min, {inside.max.x, bottom}});
}

}  // namespace lyapunov::explorer
