#include "app/explorer/panels/messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "app/program/progress_bar.hpp"

namespace lyapunov::explorer {
namespace {

// In points.
constexpr float leastMessageRoom = 200;
constexpr float widestNotice = 580;
constexpr float messageGap = 8;
constexpr float iconRoom = 23;

/// Of the window's height. A strip that is taller would leave the smallest window no tabs.
constexpr float tallestStrip = 0.35F;

ImVec2 noticePadding() { return px(12, 8); }

float wrapWidthIn(const Box& room) {
  return std::min(room.size().x, px(widestNotice)) - 2 * noticePadding().x - px(iconRoom);
}

/// It is measured here, since a window that fits itself is a frame late, and no other frame may come.
ImVec2 sizeOf(const Notice& notice, const Box& room) {
  wantGlyphs(notice.text);
  return ImGui::CalcTextSize(notice.text.c_str(), nullptr, false, wrapWidthIn(room)) + px(iconRoom, 0) +
         noticePadding() * 2;
}

/// The newest, and as many before it as the room's height holds.
std::span<const Notice> noticesFitting(std::span<const Notice> notices, const Box& room) {
  float height = -px(messageGap);
  for (const Notice& notice : notices) height += sizeOf(notice, room).y + px(messageGap);
  for (; notices.size() > 1 && height > room.size().y; notices = notices.subspan(1)) {
    height -= sizeOf(notices.front(), room).y + px(messageGap);
  }
  return notices;
}

/// Ends a message, and takes its place out of the room.
void endStacked(Box& room) {
  room.max.y -= ImGui::GetWindowHeight() + px(messageGap);
  ImGui::End();
}

void drawExport(BackgroundJob& job, Box& room) {
  const float width = std::min(px(260), room.size().x - px(28));
  beginOverlay("export", room.at(0.5, 1), {0.5F, 1}, px(14, 10), true);
  ImGui::BeginGroup();
  text(fitted("Exporting " + job.title(), Face::Body, width));
  progressBar(job.progress(), width);
  const double done = job.progress();
  const bool known = done > 0.01 && job.seconds() > 0.5;
  const std::string left = known ? ", " + durationText(job.seconds() * (1 - done) / done) + " left" : "";
  const std::string state =
      job.building() ? "Building a kernel…" : fmt::format("{:.0f}%{}", 100 * done, left);
  text(fitted(state, Face::Small, width), ink::muted, Face::Small);
  ImGui::EndGroup();
  if (room.size().x > px(380)) {
    ImGui::SameLine(0, px(14));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(11));
  }
  if (button("Cancel")) job.cancel();
  endStacked(room);
}

void drawNotice(const Notice& notice, int place, Box& room) {
  const bool problem = notice.kind == Notice::Kind::Problem;
  ImGui::SetNextWindowSize(sizeOf(notice, room));
  beginOverlay(fmt::format("notice {}", place).c_str(), room.at(0.5, 1), {0.5F, 1}, noticePadding());
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 start = ImGui::GetWindowPos() + noticePadding();
  drawText(list, start, {0, 0}, problem ? icon::warning : icon::check, problem ? ink::problem : ink::good,
           Face::Body);
  list->AddText(nullptr, 0, start + px(iconRoom, 0), ink::text, notice.text.c_str(), nullptr,
                wrapWidthIn(room));
  endStacked(room);
}

}  // namespace

void drawMessages(Context& context, const Box& room) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool inStrip = room.size().x < px(leastMessageRoom);
  Box left = inStrip ? Box{{px(12), screen.y * (1 - tallestStrip)}, screen - px(12, messageGap)} : room;
  const float foot = left.max.y;

  if (context.explorer.exporting.running()) drawExport(context.explorer.exporting, left);
  const UsingFace face(Face::Body);
  for (int place = 0; const Notice& notice : noticesFitting(context.explorer.notices.all(), left)) {
    drawNotice(notice, place++, left);
  }
  const float strip = inStrip && left.max.y < foot ? screen.y - left.max.y : 0;
  if (std::exchange(context.messageStrip, strip) != strip) context.window.input().unsettle();
}

}  // namespace lyapunov::explorer
