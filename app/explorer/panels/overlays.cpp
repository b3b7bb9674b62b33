#include "app/explorer/panels/overlays.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/explorer/model/wording.hpp"
#include "app/program/progress_bar.hpp"

namespace lyapunov::explorer {
namespace {

void drawSpeed(const Context& context, const Box& room) {
  const Explorer& explorer = context.explorer;
  const RenderStatus status = explorer.status();
  beginOverlay("speed", room.min, {0, 0});
  const bool measured = status.report && !status.report->contributions.empty();
  const std::string device = measured ? status.report->contributions.front().device.id() : explorer.backend();
  text(device == "cpu:0" ? "cpu" : device, ink::text, Face::Strong);
  ImGui::SameLine();
  text(nameOf(explorer.scene().precision), ink::muted);
  ImGui::SameLine(0, px(14));
  const std::optional<double> speed = measured && !status.misSoFar ? status.report->mis : status.misSoFar;
  text(speed ? groupedDigits(*speed) : "…", ink::accent, Face::Strong);
  ImGui::SameLine(0, px(5));
  text(explorer.cycleExit() ? "effective mis" : "mis", ink::muted);
  if (measured && !status.misSoFar && room.size().x > px(340)) {
    ImGui::SameLine(0, px(14));
    text(durationText(status.report->seconds.total), ink::muted);
  }
  if (!status.finished && status.progress > 0) {
    const Box box = Box{ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()};
    const Box track{box.at(0, 1) + px(10, -4), box.max - px(10, 2)};
    ImGui::GetWindowDrawList()->AddRectFilled(track.min, track.at(status.progress, 1),
                                              status.reached < Quality::Full ? ink::accent : ink::muted);
  }
  ImGui::End();
}

void drawReadout(const Context& context, ImVec2 corner, Point pointer) {
  const Frame frame = context.explorer.frame();
  const Point centre{std::floor(pointer.x) + 0.5, std::floor(pointer.y) + 0.5};
  const Rates rates = frame.ratesAt(centre);
  const auto show = [](std::string_view name, const std::string& value, ImU32 colour) {
    text(name, ink::muted);
    ImGui::SameLine(0, px(6));
    text(value, colour, Face::Mono);
    ImGui::SameLine(0, px(14));
  };
  beginOverlay("readout", corner, {0, 1});
  show("A", rateText(rates.a, frame), ink::text);
  show("B", rateText(rates.b, frame), ink::text);
  if (const std::optional<float> exponent = context.explorer.canvas().exponentAt(frame, centre)) {
    show("λ", exponentText(*exponent), *exponent > 0 ? ink::cool : ink::accent);
  }
  ImGui::End();
}

/// Returns where the next one up goes.
ImVec2 endStacked(ImVec2 foot) {
  foot.y -= ImGui::GetWindowHeight() + px(8);
  ImGui::End();
  return foot;
}

ImVec2 drawExport(BackgroundJob& job, ImVec2 foot) {
  beginOverlay("export", foot, {0.5F, 1}, px(14, 10), true);
  ImGui::BeginGroup();
  text(fitted("Exporting " + job.title(), Face::Body, px(260)));
  progressBar(job.progress(), px(260));
  const double done = job.progress();
  const bool known = done > 0.01 && job.seconds() > 0.5;
  text(fmt::format("{:.0f}%{}", 100 * done,
                   known ? ", " + durationText(job.seconds() * (1 - done) / done) + " left" : ""),
       ink::muted, Face::Small);
  ImGui::EndGroup();
  ImGui::SameLine(0, px(14));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(11));
  if (button("Cancel")) job.cancel();
  return endStacked(foot);
}

ImVec2 drawNotice(const Notice& notice, int place, ImVec2 foot, float width) {
  const bool problem = notice.kind == Notice::Kind::Problem;
  beginOverlay(fmt::format("notice {}", place).c_str(), foot, {0.5F, 1});
  text(problem ? icon::warning : icon::check, problem ? ink::problem : ink::good);
  ImGui::SameLine();
  ImGui::PushTextWrapPos(width);
  text(notice.text);
  ImGui::PopTextWrapPos();
  return endStacked(foot);
}

}  // namespace

void drawOverlays(Context& context, const Box& room, std::optional<Point> pointer) {
  const Box inside = room.grown(-px(12));
  drawSpeed(context, inside);
  if (pointer) drawReadout(context, inside.at(0, 1), *pointer);

  ImVec2 foot = inside.at(0.5, 1) - px(0, 44);
  if (context.explorer.exporting.running()) foot = drawExport(context.explorer.exporting, foot);
  const float width = std::clamp(inside.size().x - px(24), px(160), px(560));
  for (int place = 0; const Notice& notice : context.explorer.notices.all()) {
    foot = drawNotice(notice, place++, foot, width);
  }
}

}  // namespace lyapunov::explorer
