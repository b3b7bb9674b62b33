#include "app/explorer/panels/side_panel.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/explorer/panels/file_dialogs.hpp"
#include "app/explorer/panels/light_tab.hpp"
#include "app/explorer/panels/view_tab.hpp"

namespace lyapunov::explorer {
namespace {

/// In the order of Tab.
constexpr std::array<std::pair<const char*, const char*>, 8> tabButtons{{{icon::grid, "Browse"},
                                                                         {icon::sliders, "Map"},
                                                                         {icon::arrows, "View"},
                                                                         {icon::drop, "Colour"},
                                                                         {icon::crosshairs, "Orbit"},
                                                                         {icon::chip, "Devices"},
                                                                         {icon::bookmark, "Places"},
                                                                         {icon::bulb, "Light"}}};

void drawToolbar(Context& context) {
  Explorer& explorer = context.explorer;
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  if (iconButton(icon::open, "Open a picture, scene or palette   Ctrl+O")) context.open(Dialog::Open);
  ImGui::SameLine(0, px(2));
  if (iconButton(icon::save, "Save the scene   Ctrl+S")) context.open(Dialog::Save);
  ImGui::SameLine(0, px(2));
  if (iconButton(icon::picture, "Export a picture   Ctrl+E")) context.open(Dialog::Export);
  ImGui::SameLine(0, px(2));
  if (iconButton(icon::terminal, "Copy as a command line   Ctrl+C")) copyCommandLine(context);
  ImGui::SameLine(0, std::min(px(18), end - 8 * ImGui::GetFrameHeight() - px(36)));
  if (iconButton(icon::undo, "Undo   Ctrl+Z", explorer.history().canUndo())) explorer.undo();
  ImGui::SameLine(0, px(2));
  if (iconButton(icon::redo, "Redo   Ctrl+Y", explorer.history().canRedo())) explorer.redo();
  ImGui::SameLine(end - 2 * ImGui::GetFrameHeight() - px(2));
  if (iconButton(icon::keyboard, "List the keys   ?")) context.open(Dialog::Keys);
  ImGui::SameLine(0, px(2));
  if (iconButton(icon::collapse, "Hide the panel   Tab")) context.preferences().panel = false;
}

void drawTabButtons(Context& context) {
  const float room = ImGui::GetContentRegionAvail().x;
  float words = 0;
  for (const auto& tab : tabButtons) words += measure(tab.second, Face::Small).x;
  // Equal widths would crowd the long names.
  const float gap = (room - words) / tabButtons.size();
  const bool named = gap >= px(4) && ImGui::GetIO().DisplaySize.y >= px(400);
  ImDrawList* list = ImGui::GetWindowDrawList();
  for (int index = 0; const auto& [symbol, name] : tabButtons) {
    const auto tab = static_cast<Tab>(index);
    if (index++ > 0) ImGui::SameLine(0, 0);
    const float width = named ? measure(name, Face::Small).x + gap : room / tabButtons.size();
    if (hotspot(name, {std::max(1.0F, std::floor(width)), px(named ? 48 : 30)})) context.tab = tab;
    const Box box = lastItem();
    const ImU32 resting = ImGui::IsItemHovered() ? ink::text : ink::muted;
    const ImU32 colour = tab == context.tab ? ink::accent : resting;
    drawText(list, box.at(0.5, 0) + px(0, 6), {0.5F, 0}, symbol, colour, Face::Body);
    named ? drawText(list, box.at(0.5, 0) + px(0, 26), {0.5F, 0}, name, colour) : tooltip(name);
    list->AddRectFilled(box.at(0, 1) - px(0, tab == context.tab ? 2 : 1), box.max,
                        tab == context.tab ? ink::accent : ink::line);
  }
}

}  // namespace

void SidePanel::draw(Context& context) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!context.preferences().panel) {
    beginOverlay("opener", {screen.x - px(12), px(12)}, {1, 0}, px(3, 3), true);
    if (iconButton(icon::expand, "Show the panel   Tab")) context.preferences().panel = true;
    return ImGui::End();
  }
  const float left = context.free.max.x;
  if (left >= screen.x) return;  // It has only just been asked for, and gets its room in the next frame.
  ImGui::SetNextWindowPos({left, 0});
  ImGui::SetNextWindowSize({screen.x - left, screen.y - context.messageStrip});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("panel", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoNavFocus);
  ImGui::PopStyleVar(2);
  drawToolbar(context);
  pattern_.draw(context);
  drawTabButtons(context);
  ImGui::Dummy({});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(4));
  // The scroll bar always has its place, in the panel's margin, so that nothing shifts when it appears.
  const float inner = ImGui::GetContentRegionAvail().x;
  ImGui::SetNextWindowContentSize({inner, 0});
  ImGui::PushClipRect(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize(), false);
  ImGui::BeginChild(tabButtons[static_cast<int>(context.tab)].second, {inner + px(13), 0});
  KeyboardFocus& focus = KeyboardFocus::current();
  if (!isPopupOpen() && focus.key().starts_with("Pg")) scrollBy(focus.key());
  focus.markEntry();
  drawTab(context);
  ImGui::EndChild();
  ImGui::PopClipRect();
  ImGui::End();
}

void SidePanel::drawTab(Context& context) {
  switch (context.tab) {
    case Tab::Browse:
      return browse_.draw(context);
    case Tab::Map:
      return map_.draw(context);
    case Tab::View:
      return drawViewTab(context);
    case Tab::Colour:
      return colour_.draw(context);
    case Tab::Orbit:
      return orbit_.draw(context);
    case Tab::Devices:
      return devices_.draw(context);
    case Tab::Places:
      return places_.draw(context);
    case Tab::Light:
      return drawLightTab(context);
  }
}

}  // namespace lyapunov::explorer
