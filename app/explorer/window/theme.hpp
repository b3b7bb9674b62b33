#pragma once

#include <string_view>

#include "app/explorer/window/imgui.hpp"

namespace lyapunov::explorer {

/// Loads the fonts and sets the style, for `scale` pixels to a point. Call it between frames.
void applyTheme(float scale);

/// Notes the characters that the fonts lack. The next `applyTheme` takes them from the system's fonts.
void wantGlyphs(std::string_view words);
bool glyphsAreWanted();

/// A length in points, as whole pixels.
float px(float points);
inline ImVec2 px(float x, float y) { return {px(x), px(y)}; }

enum class Face { Body, Small, Strong, Title, Mono };

ImFont* fontOf(Face face);

/// Sets text in a face for as long as it lives.
class UsingFace {
 public:
  explicit UsingFace(Face face) { pushFont(fontOf(face)); }
  ~UsingFace() { ImGui::PopFont(); }
  UsingFace(const UsingFace&) = delete;
  UsingFace& operator=(const UsingFace&) = delete;
};

namespace ink {
inline constexpr ImU32 text = IM_COL32(232, 233, 237, 255);
inline constexpr ImU32 muted = IM_COL32(150, 155, 168, 255);
inline constexpr ImU32 accent = IM_COL32(242, 190, 74, 255);
inline constexpr ImU32 accentWash = IM_COL32(242, 190, 74, 44);
inline constexpr ImU32 onAccent = IM_COL32(28, 22, 8, 255);
inline constexpr ImU32 cool = IM_COL32(112, 160, 255, 255);
inline constexpr ImU32 good = IM_COL32(118, 208, 148, 255);
inline constexpr ImU32 problem = IM_COL32(255, 128, 116, 255);
inline constexpr ImU32 panel = IM_COL32(22, 24, 30, 255);
inline constexpr ImU32 overlay = IM_COL32(22, 24, 30, 240);
inline constexpr ImU32 well = IM_COL32(12, 13, 17, 255);
inline constexpr ImU32 control = IM_COL32(255, 255, 255, 16);
inline constexpr ImU32 hovered = IM_COL32(255, 255, 255, 30);
inline constexpr ImU32 pressed = IM_COL32(255, 255, 255, 44);
inline constexpr ImU32 line = IM_COL32(255, 255, 255, 24);
inline constexpr ImU32 shadow = IM_COL32(0, 0, 0, 150);
inline constexpr ImU32 clear = 0;
}  // namespace ink

/// Font Awesome's code points.
namespace icon {
inline constexpr const char* open = "\uf07c";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* picture = "\uf03e";
inline constexpr const char* terminal = "\uf120";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* keyboard = "\uf11c";
inline constexpr const char* collapse = "\uf054";
inline constexpr const char* expand = "\uf0c9";
inline constexpr const char* sliders = "\uf1de";
inline constexpr const char* grid = "\uf009";
inline constexpr const char* arrows = "\uf047";
inline constexpr const char* drop = "\uf043";
inline constexpr const char* bulb = "\uf0eb";
inline constexpr const char* crosshairs = "\uf05b";
inline constexpr const char* chip = "\uf2db";
inline constexpr const char* bookmark = "\uf02e";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* drive = "\uf0a0";
inline constexpr const char* file = "\uf016";
inline constexpr const char* up = "\uf062";
inline constexpr const char* down = "\uf063";
inline constexpr const char* more = "\uf107";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* trash = "\uf014";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* locked = "\uf023";
inline constexpr const char* unlocked = "\uf09c";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* minus = "\uf068";
}  // namespace icon

}  // namespace lyapunov::explorer
