#include "app/explorer/window/theme.hpp"

#include <imgui_internal.h>

#include <cmath>
#include <fstream>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/embedded.hpp"
#include "engine/platform/desktop.hpp"

namespace lyapunov::embedded {
std::span<const EmbeddedFile> explorerFonts();
}

namespace lyapunov::explorer {
namespace {

/// From ascender to descender, in points.
constexpr float bodyHeight = 16;

// Latin, Greek and Cyrillic for file names, then punctuation, super- and subscripts, arrows and operators.
constexpr ImWchar textGlyphs[] = {0x20,   0x21b,  0x370,  0x4ff,  0x1ea0, 0x1ef9, 0x2010, 0x208e,
                                  0x2190, 0x2194, 0x2212, 0x2212, 0x221e, 0x221e, 0};
constexpr ImWchar iconGlyphs[] = {0xf000, 0xf120, 0xf1de, 0xf1de, 0xf2db, 0xf2db, 0};

/// So that they fit in the fonts' texture at the largest scale.
constexpr std::size_t mostBorrowedGlyphs = 1500;

/// Characters of users' names that the built-in fonts lack. Like Dear ImGui's fonts, they are the program's.
struct BorrowedGlyphs {
  std::set<ImWchar> wanted;
  std::vector<ImWchar> loaded;  ///< As ranges, which Dear ImGui keeps a pointer to.
};

BorrowedGlyphs& borrowedGlyphs() {
  static BorrowedGlyphs glyphs;
  return glyphs;
}

bool inRanges(const ImWchar* ranges, unsigned character) {
  for (; ranges[0] != 0; ranges += 2) {
    if (character >= ranges[0] && character <= ranges[1]) return true;
  }
  return false;
}

/// Adds them to the last face.
void borrowGlyphs(float height) {
  if (borrowedGlyphs().wanted.empty()) return;
  ImFontConfig config;
  config.MergeMode = true;
  config.OversampleH = 1;
  for (const std::filesystem::path& font : scriptFonts()) {
    if (!std::ifstream(font)) continue;
    ImGui::GetIO().Fonts->AddFontFromFileTTF(font.string().c_str(), height, &config,
                                             borrowedGlyphs().loaded.data());
  }
}

void addFont(std::string_view file, float height, const ImWchar* glyphs) {
  const std::string_view bytes = embeddedBytes(embedded::explorerFonts(), file);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = glyphs == iconGlyphs;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;  // Light text on a dark ground looks thin without it.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             height, &config, glyphs);
}

/// In the order of Face.
void loadFonts(float scale) {
  dropFontTexture();
  ImGui::GetIO().Fonts->Clear();
  auto& [wanted, loaded] = borrowedGlyphs();
  loaded.clear();
  for (const ImWchar character : wanted) loaded.insert(loaded.end(), 2, character);
  loaded.push_back(0);
  const auto height = [&](float points) { return std::round(points * scale); };
  addFont("Inter-Regular.otf", height(bodyHeight), textGlyphs);
  addFont("fontawesome-webfont.ttf", height(14), iconGlyphs);
  borrowGlyphs(height(bodyHeight));
  addFont("Inter-Regular.otf", height(14), textGlyphs);
  borrowGlyphs(height(14));
  addFont("Inter-SemiBold.otf", height(bodyHeight), textGlyphs);
  addFont("Inter-SemiBold.otf", height(22), textGlyphs);
  addFont("DejaVuSansMono.ttf", height(15), textGlyphs);
  makeFontTexture();
}

void setColours(ImGuiStyle& style) {
  constexpr ImU32 popup = IM_COL32(30, 33, 41, 255);
  constexpr std::pair<ImGuiCol, ImU32> colours[] = {{ImGuiCol_Text, ink::text},
                                                    {ImGuiCol_TextDisabled, ink::muted},
                                                    {ImGuiCol_TextSelectedBg, IM_COL32(242, 190, 74, 80)},
                                                    {ImGuiCol_WindowBg, ink::panel},
                                                    {ImGuiCol_ChildBg, ink::clear},
                                                    {ImGuiCol_PopupBg, popup},
                                                    {ImGuiCol_Border, ink::line},
                                                    {ImGuiCol_Separator, ink::line},
                                                    {ImGuiCol_FrameBg, ink::control},
                                                    {ImGuiCol_FrameBgHovered, ink::hovered},
                                                    {ImGuiCol_FrameBgActive, ink::hovered},
                                                    {ImGuiCol_Button, ink::control},
                                                    {ImGuiCol_ButtonHovered, ink::hovered},
                                                    {ImGuiCol_ButtonActive, ink::pressed},
                                                    {ImGuiCol_Header, ink::accentWash},
                                                    {ImGuiCol_HeaderHovered, ink::hovered},
                                                    {ImGuiCol_HeaderActive, ink::pressed},
                                                    {ImGuiCol_CheckMark, ink::accent},
                                                    {ImGuiCol_SliderGrab, ink::clear},
                                                    {ImGuiCol_SliderGrabActive, ink::clear},
                                                    {ImGuiCol_ScrollbarBg, ink::clear},
                                                    {ImGuiCol_ScrollbarGrab, ink::pressed},
                                                    {ImGuiCol_ScrollbarGrabHovered, ink::muted},
                                                    {ImGuiCol_ScrollbarGrabActive, ink::muted},
                                                    {ImGuiCol_NavHighlight, ink::clear},
                                                    {ImGuiCol_ModalWindowDimBg, IM_COL32(8, 9, 12, 140)}};
  for (const auto& [role, colour] : colours) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(colour);
}

}  // namespace

void applyTheme(float scale) {
  loadFonts(scale);
  ImGuiStyle style;
  style.WindowPadding = {14, 12};
  style.FramePadding = {9, 6};
  style.ItemSpacing = {8, 8};
  style.ItemInnerSpacing = {8, 6};
  style.WindowRounding = style.PopupRounding = 10;
  style.ChildRounding = style.FrameRounding = style.ScrollbarRounding = 6;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 24;
  style.DisabledAlpha = 0.35F;
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};  // Dear ImGui aborts on less, so it is not scaled.
  setColours(style);
  ImGui::GetStyle() = style;
}

void wantGlyphs(std::string_view words) {
  std::set<ImWchar>& wanted = borrowedGlyphs().wanted;
  for (const char *at = words.data(), *end = at + words.size(); at < end;) {
    unsigned character = 0;
    at += std::max(1, ImTextCharFromUtf8(&character, at, end));
    if (character < ' ' || inRanges(textGlyphs, character) || inRanges(iconGlyphs, character)) continue;
    if (wanted.size() < mostBorrowedGlyphs) wanted.insert(static_cast<ImWchar>(character));
  }
}

bool glyphsAreWanted() { return borrowedGlyphs().wanted.size() > borrowedGlyphs().loaded.size() / 2; }

float px(float points) { return std::round(points * sizeOf(fontOf(Face::Body)) / bodyHeight); }

ImFont* fontOf(Face face) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }

}  // namespace lyapunov::explorer
