#include "app/explorer/panels/lock_bar.hpp"

#include <fmt/format.h>

#include "app/explorer/model/locks.hpp"

namespace lyapunov::explorer {
namespace {

/// In seconds. Word of a shorter one would only flicker.
constexpr double longSurvey = 0.7;

bool drawLock(std::string_view name, bool locked, bool brief, std::string_view explanation) {
  const std::string words = fmt::format("{}  {}{}", locked ? icon::locked : icon::unlocked, name,
                                        brief    ? ""
                                        : locked ? " locked"
                                                 : " auto");
  const bool pressed = choiceButton(words, locked, {});
  tooltip(explanation);
  return pressed;
}

}  // namespace

void switchIterationsLock(Explorer& explorer) {
  const bool locked = explorer.scene().survey.iterations;
  lockIterations(explorer, locked);
  explorer.notices.done(locked ? "The iterations are locked" : "The iterations follow the view");
}

void switchExposureLock(Explorer& explorer) {
  const bool locked = explorer.scene().survey.range;
  lockExposure(explorer, locked);
  explorer.notices.done(locked ? "The exposure is locked" : "The exposure follows the view");
}

void drawLockBar(Context& context, ImVec2 corner, float width) {
  if (width < px(240)) return;
  const SurveyMark mark = context.scene().survey;
  const bool brief = width < px(340);
  beginOverlay("locks", corner, {0, 0}, px(4, 4), true);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 3));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 4));
  if (drawLock("Iterations", !mark.iterations, brief,
               mark.iterations ? "The iterations follow the view. Click or press N to lock them"
                               : "A deep view may show false shapes. Click or press N to follow the view")) {
    switchIterationsLock(context.explorer);
  }
  ImGui::SameLine();
  if (drawLock("Exposure", !mark.range, brief,
               mark.range ? "The colours' range follows the view. Click or press E to lock it"
                          : "A deep view may be dark. Click or press E to follow the view")) {
    switchExposureLock(context.explorer);
  }
  if (context.explorer.surveySeconds() > longSurvey) {
    text("  Surveying…", ink::accent);
  } else if (!mark.converged) {
    text(fmt::format("  {}  Not converged", icon::warning), ink::problem);
    tooltip(
        "This view needs more iterations than are chosen unasked, so some shapes may be false. Press . for "
        "more");
  }
  ImGui::PopStyleVar(2);
  ImGui::End();
}

}  // namespace lyapunov::explorer
