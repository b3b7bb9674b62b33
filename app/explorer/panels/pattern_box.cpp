#include "app/explorer/panels/pattern_box.hpp"

#include <algorithm>

#include "app/explorer/model/neighbours.hpp"
#include "engine/base/text.hpp"

namespace lyapunov::explorer {
namespace {

constexpr int mostLetterRows = 3;

void drawLetters(Context& context) {
  const std::string pattern = context.scene().pattern;
  const float gap = px(3);
  const float side = px(25);
  const int perRow = std::max(1, static_cast<int>((ImGui::GetContentRegionAvail().x + gap) / (side + gap)));
  const bool scrolls = static_cast<int>(pattern.size()) > perRow * mostLetterRows;
  const int columns = scrolls ? std::max(1, perRow - 1) : perRow;
  const int rows = std::min(mostLetterRows, divideUp(static_cast<int>(pattern.size()), columns));
  ImGui::BeginChild("letters", {0, static_cast<float>(rows) * (side + gap) - gap});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  for (int index = 0; const char letter : pattern) {
    if (index % columns != 0) ImGui::SameLine();
    ImGui::PushID(index);
    if (hotspot("letter", {side, side})) {
      context.edit([&](Scene& scene) { scene.pattern = flipped(pattern, index); });
    }
    ImGui::PopID();
    const ImU32 wash =
        (inkOfLetter(letter) & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, ImGui::IsItemHovered() ? 96 : 40);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(lastItem().min, lastItem().max, wash, px(5));
    drawText(list, lastItem().at(0.5, 0.5), {0.5F, 0.5F}, {&letter, 1}, inkOfLetter(letter), Face::Strong);
    tooltip("Click to flip this letter");
    ++index;
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace

void drawLiveText(Context& context, LiveText& live, Focus focus, const char* hint, Face face,
                  ImGuiInputTextFlags flags) {
  std::string typed = live.text(context.scene());
  context.offerFocus(focus);
  {
    const UsingFace scope(face);
    ImGui::PushID(hint);
    ImGui::SetNextItemWidth(-FLT_MIN);
    // A key selects all the text, to be typed over, and a click places the caret.
    if (!ImGui::IsMouseDown(0)) flags |= ImGuiInputTextFlags_AutoSelectAll;
    if (textBox("##live", typed, hint, flags)) live.type(context.explorer, typed);
    ImGui::PopID();
  }
  if (live.problem().empty()) return;
  drawOutline(ImGui::GetWindowDrawList(), lastItem(), ink::problem, px(6), px(1));
  const float padding = ImGui::GetStyle().FramePadding.x;
  // Text that is wider than the box has scrolled, by an amount that Dear ImGui keeps to itself.
  if (live.column() && measure(typed + " ", face).x < lastItem().size().x - 2 * padding) {
    const auto culprit = std::find_if(typed.begin(), typed.end(), [left = *live.column()](char byte) mutable {
      return startsCharacter(byte) && --left == 0;
    });
    const float before = measure(std::string(typed.begin(), culprit), face).x;
    const ImVec2 start = lastItem().at(0, 1) + ImVec2(padding + before, -px(5));
    ImGui::GetWindowDrawList()->AddRectFilled(start, start + ImVec2(measure("x", face).x, px(2)),
                                              ink::problem);
  }
  paragraph(live.problem(), ink::problem);
}

void PatternBox::draw(Context& context) {
  const float top = ImGui::GetCursorPosY();
  drawLiveText(context, text_, Focus::Pattern, "Pattern, such as AABAB", Face::Title,
               ImGuiInputTextFlags_CharsUppercase);
  if (text_.problem().empty()) drawLetters(context);
  // An error takes the letters' place, and what is below stays put.
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), top + px(76)));
}

}  // namespace lyapunov::explorer
