#include "app/explorer/window/drawing.hpp"

#include <cfloat>
#include <cmath>

namespace lyapunov::explorer {

Box well(float height) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, height});
  const Box box = lastItem();
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, ink::well, px(6));
  return box;
}

ImVec2 measure(std::string_view words, Face face) {
  if (words.empty()) return {};
  wantGlyphs(words);
  ImFont* font = fontOf(face);
  return font->CalcTextSizeA(sizeOf(font), FLT_MAX, 0, words.data(), words.data() + words.size());
}

std::string fitted(std::string_view words, Face face, float width) {
  if (measure(words, face).x <= width) return std::string(words);
  ImFont* font = fontOf(face);
  const char* end = words.data();
  font->CalcTextSizeA(sizeOf(font), width - measure("…", face).x, 0, words.data(),
                      words.data() + words.size(), &end);
  return std::string(words.data(), end) + "…";
}

void drawText(ImDrawList* list, ImVec2 position, ImVec2 pivot, std::string_view words, ImU32 colour,
              Face face) {
  if (words.empty()) return;
  const ImVec2 size = measure(words, face);
  const ImVec2 corner{std::round(position.x - size.x * pivot.x), std::round(position.y - size.y * pivot.y)};
  list->AddText(fontOf(face), sizeOf(fontOf(face)), corner, colour, words.data(),
                words.data() + words.size());
}

void drawOutline(ImDrawList* list, const Box& box, ImU32 colour, float rounding, float thickness) {
  const Box path = box.grown(-thickness / 2);
  list->PathRect(path.min, path.max, rounding);
  strokePath(list, colour, thickness, true);
}

}  // namespace lyapunov::explorer
