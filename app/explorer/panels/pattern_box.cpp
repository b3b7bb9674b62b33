#include "app/explorer/panels/pattern_box.hpp"

#include <algorithm>

#include "app/explorer/model/neighbours.hpp"
#include "app/explorer/model/numbers.hpp"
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

/// The mark after each semicolon changes, so every column stays where it is.
std::string withBreaks(std::string text, char from, char to) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at - 1] == ';' && text[at] == from) text[at] = to;
  }
  return text;
}

/// Underlines a character in the last item, counting from 1.
void markColumn(const std::string& typed, int column, Face face) {
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  // Text that is wider than the box has scrolled, by an amount that Dear ImGui keeps to itself.
  if (measure(typed + " ", face).x >= lastItem().size().x - 2 * padding.x) return;
  const auto culprit = std::find_if(typed.begin(), typed.end(),
                                    [&](char byte) { return startsCharacter(byte) && --column == 0; });
  const std::string before(typed.begin(), culprit);
  const ImVec2 start =
      lastItem().min + padding +
      ImVec2(measure(before.substr(before.rfind('\n') + 1), face).x, measure(before + "x", face).y);
  ImGui::GetWindowDrawList()->AddRectFilled(start, start + ImVec2(measure("x", face).x, px(2)), ink::problem);
}

}  // namespace

bool drawLiveText(Context& context, LiveText& live, Focus focus, const char* hint, Face face,
                  ImGuiInputTextFlags flags, bool byLines) {
  std::string typed = live.text(context.scene());
  if (byLines) typed = withBreaks(typed, ' ', '\n');
  context.offerFocus(focus);
  {
    const UsingFace scope(face);
    ImGui::PushID(hint);
    ImGui::SetNextItemWidth(-FLT_MIN);
    // A key selects all the text, to be typed over, and a click places the caret.
    if (!ImGui::IsMouseDown(0)) flags |= ImGuiInputTextFlags_AutoSelectAll;
    const int lines = 1 + static_cast<int>(std::ranges::count(typed, '\n'));
    if (byLines ? linesBox("##lines", typed, lines, flags) : textBox("##live", typed, hint, flags))
      live.type(context.explorer, withBreaks(typed, '\n', ' '));
    ImGui::PopID();
  }
  const bool typing = ImGui::IsItemActive();
  if (live.problem().empty()) return typing;
  drawOutline(ImGui::GetWindowDrawList(), lastItem(), ink::problem, px(6), px(1));
  if (live.column()) markColumn(typed, *live.column(), face);
  paragraph(live.problem(), ink::problem);
  return typing;
}

void PatternBox::draw(Context& context) {
  const float top = ImGui::GetCursorPosY();
  drawLiveText(context, text_, Focus::Pattern, "Pattern, such as AABAB", Face::Title,
               ImGuiInputTextFlags_CharsUppercase);
  if (text_.problem().empty()) {
    if (!usesPattern(context.scene())) {
      paragraph("This system has no r, so the pattern is not used.");
    } else if (context.scene().forcing == Forcing::Cyclic) {
      drawLetters(context);
    }
  }
  // An error takes the letters' place, and what is below stays put.
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), top + px(76)));
}

}  // namespace lyapunov::explorer
