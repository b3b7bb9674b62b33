#pragma once

#include <string>
#include <string_view>

#include "app/explorer/window/theme.hpp"

namespace lyapunov::explorer {

/// In pixels of the screen.
struct Box {
  ImVec2 min;
  ImVec2 max;

  ImVec2 size() const { return max - min; }
  /// `across` and `down` run from 0 to 1.
  ImVec2 at(double across, double down) const {
    return min + ImVec2(size().x * static_cast<float>(across), size().y * static_cast<float>(down));
  }
  Box grown(float margin) const { return {min - ImVec2(margin, margin), max + ImVec2(margin, margin)}; }
};

inline Box lastItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

/// Takes up the rest of the line's width with a dark box to draw in.
Box well(float height);

ImVec2 measure(std::string_view words, Face face);
/// Shortens the words with an ellipsis until they fit.
std::string fitted(std::string_view words, Face face, float width);
/// Puts the point `pivot` of the text, from (0, 0) to (1, 1), at `position`.
void drawText(ImDrawList* list, ImVec2 position, ImVec2 pivot, std::string_view words, ImU32 colour,
              Face face = Face::Small);
void drawOutline(ImDrawList* list, const Box& box, ImU32 colour, float rounding, float thickness);

}  // namespace lyapunov::explorer
