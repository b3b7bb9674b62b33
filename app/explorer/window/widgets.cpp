#include "app/explorer/window/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "app/explorer/window/drawing.hpp"

namespace lyapunov::explorer {
namespace {

constexpr ImGuiWindowFlags plainWindow = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                         ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoSavedSettings;

bool colouredButton(const std::string& words, ImVec2 size, ImU32 letters, ImU32 ground, ImU32 hovered) {
  ImGui::PushStyleColor(ImGuiCol_Text, letters);
  ImGui::PushStyleColor(ImGuiCol_Button, ground);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hovered);
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, hovered);
  const bool pressed = ImGui::Button(words.c_str(), size);
  ImGui::PopStyleColor(4);
  return keyed().pressed || pressed;
}

int growString(ImGuiInputTextCallbackData* data) {
  auto& value = *static_cast<std::string*>(data->UserData);
  value.resize(data->BufTextLen);
  data->Buf = value.data();
  return 0;
}

void finishTextBox() {
  keyed(Takes::Text);
  if (ImGui::IsItemActive()) drawOutline(ImGui::GetWindowDrawList(), lastItem(), ink::accent, px(6), px(1));
}

}  // namespace

void text(std::string_view words, ImU32 colour, Face face) {
  const UsingFace scope(face);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  wantGlyphs(words);
  ImGui::TextUnformatted(std::string(words).c_str());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 colour, Face face) {
  ImGui::PushTextWrapPos();
  text(words, colour, face);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  if (ImGui::GetCursorPosY() > ImGui::GetFrameHeight()) ImGui::Dummy(px(0, 2));
  text(words, ink::text, Face::Strong);
}

void label(std::string_view words) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(fitted(words, Face::Body, px(88)), ink::muted);
  ImGui::SameLine(start + px(92));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void tooltip(std::string_view words) {
  const bool byKeys = KeyboardFocus::current().onLastItem();
  if (!(byKeys || ImGui::IsItemHovered()) || ImGui::IsAnyItemActive()) return;
  if (byKeys) {
    // The pivot keeps it on the screen.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const bool above = lastItem().max.y > screen.y - px(60);
    const ImVec2 at = above ? lastItem().at(0.5, 0) - px(0, 6) : lastItem().at(0.5, 1) + px(0, 6);
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, {at.x / screen.x, above ? 1.0F : 0.0F});
  }
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 6));
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(320));
  text(words, ink::text, Face::Small);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

float shareOfLine(int count) {
  const auto shares = static_cast<float>(count);
  return std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x * (shares - 1)) /
                    shares);
}

bool hotspot(const char* id, ImVec2 size) {
  const bool clicked = ImGui::InvisibleButton(id, size);
  return keyed().pressed || clicked;
}

bool scrollBy(std::string_view key) {
  const float way = key == "Down" || key == "PgDn" || key == "Right" ? 1 : -1;
  if (key == "Left" || key == "Right") {
    ImGui::SetScrollX(ImGui::GetScrollX() + way * px(48));
  } else if (key == "Up" || key == "Down" || key.starts_with("Pg")) {
    ImGui::SetScrollY(ImGui::GetScrollY() +
                      way * (key.starts_with("Pg") ? 0.85F * ImGui::GetWindowHeight() : px(48)));
  } else {
    return false;
  }
  return true;
}

bool button(const std::string& words, float width) {
  return colouredButton(words, {width, 0}, ink::text, ink::control, ink::hovered);
}

bool primaryButton(const std::string& words, float width) {
  return colouredButton(words, {width, 0}, ink::onAccent, ink::accent, IM_COL32(255, 210, 110, 255));
}

bool iconButton(const char* symbol, std::string_view explanation, bool enabled) {
  const float side = ImGui::GetFrameHeight();
  ImGui::BeginDisabled(!enabled);
  ImGui::PushID(symbol);
  const bool pressed = colouredButton("##icon", {side, side}, ink::text, ink::clear, ink::hovered);
  ImGui::PopID();
  drawText(ImGui::GetWindowDrawList(), lastItem().at(0.5, 0.5), {0.5F, 0.5F}, symbol,
           ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Text : ImGuiCol_TextDisabled), Face::Body);
  ImGui::EndDisabled();
  tooltip(explanation);
  return pressed;
}

bool choiceButton(const std::string& words, bool chosen, ImVec2 size) {
  return chosen ? colouredButton(words, size, ink::accent, ink::accentWash, ink::accentWash)
                : colouredButton(words, size, ink::text, ink::control, ink::hovered);
}

bool choice(std::initializer_list<const char*> options, int& chosen) {
  const int before = chosen;
  ImGui::PushID(*options.begin());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(px(4), ImGui::GetStyle().ItemSpacing.y));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
  const float width = shareOfLine(static_cast<int>(options.size()));
  for (int index = 0; const char* option : options) {
    if (index > 0) ImGui::SameLine();
    if (choiceButton(option, index == before, {width, 0})) chosen = index;
    ++index;
  }
  ImGui::PopStyleVar(2);
  ImGui::PopID();
  return chosen != before;
}

bool toggle(const char* words, bool& on) {
  const bool pressed = hotspot(words, {ImGui::GetContentRegionAvail().x, px(22)});
  on = on != pressed;
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 end = lastItem().at(1, 0.5);
  drawText(list, lastItem().at(0, 0.5), {0, 0.5F}, words, ImGui::IsItemHovered() ? ink::text : ink::muted,
           Face::Body);
  list->AddRectFilled(end - px(32, 9), end + px(0, 9), on ? ink::accent : ink::pressed, px(9));
  list->AddCircleFilled(end - px(on ? 9 : 23, 0), px(6), on ? ink::onAccent : ink::text);
  return pressed;
}

std::optional<std::size_t> menu(const char* id, const std::string& current,
                                std::span<const std::string> options) {
  std::optional<std::size_t> picked;
  const float width = ImGui::CalcItemWidth();
  if (button(id, width)) openPopup(id);
  ImDrawList* list = ImGui::GetWindowDrawList();
  drawText(list, lastItem().at(0, 0.5) + px(9, 0), {0, 0.5F}, fitted(current, Face::Body, width - px(34)),
           ink::text, Face::Body);
  drawText(list, lastItem().at(1, 0.5) - px(10, 0), {1, 0.5F}, icon::more, ink::muted, Face::Body);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 6));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y - px(12)});
  if (ImGui::BeginPopup(id)) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
    for (std::size_t index = 0; index < options.size(); ++index) {
      ImGui::PushID(static_cast<int>(index));
      if (options[index] == current) KeyboardFocus::current().markEntry();
      if (listRow(options[index] == current, px(26))) picked = index;
      ImGui::PopID();
      drawText(ImGui::GetWindowDrawList(), lastItem().at(0, 0.5) + px(8, 0), {0, 0.5F}, options[index],
               ink::text, Face::Body);
    }
    ImGui::PopStyleVar();
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return picked;
}

bool listRow(bool chosen, float height) {
  const bool pressed = hotspot("row", {std::max(1.0F, ImGui::GetContentRegionAvail().x), height});
  if (chosen || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(lastItem().min, lastItem().max,
                                              chosen ? ink::accentWash : ink::control, px(6));
  }
  return pressed;
}

bool textBox(const char* id, std::string& value, const char* hint, ImGuiInputTextFlags flags) {
  wantGlyphs(value);
  KeyboardFocus::current().prepareTyping(id);
  const bool changed =
      ImGui::InputTextWithHint(id, hint, value.data(), value.capacity() + 1,
                               flags | ImGuiInputTextFlags_CallbackResize, growString, &value);
  finishTextBox();
  return changed;
}

bool linesBox(const char* id, std::string& value, int lines, ImGuiInputTextFlags flags) {
  KeyboardFocus::current().prepareTyping(id);
  const float height = ImGui::GetFrameHeight() + ImGui::GetTextLineHeight() * static_cast<float>(lines - 1);
  const bool changed =
      ImGui::InputTextMultiline(id, value.data(), value.capacity() + 1, {-FLT_MIN, height + px(2)},
                                flags | ImGuiInputTextFlags_CallbackResize, growString, &value);
  finishTextBox();
  return changed;
}

std::optional<std::string> EntryBoxes::draw(const char* id, const std::string& value) {
  const ImGuiID self = ImGui::GetID(id);
  std::string shown = edited_ == self ? typed_ : value;
  if (textBox(id, shown, "", ImGuiInputTextFlags_AutoSelectAll)) {
    edited_ = self;
    typed_ = shown;
  }
  if (edited_ != self || ImGui::IsItemActive()) return std::nullopt;
  edited_ = 0;
  return typed_ == value ? std::nullopt : std::optional(typed_);
}

bool slider(std::string_view name, double& value, double least, double most, const char* format,
            ImGuiSliderFlags flags) {
  label(name);
  const bool geometric = (flags & ImGuiSliderFlags_Logarithmic) != 0;
  const double share =
      std::clamp(geometric ? std::log(std::max(value, least) / least) / std::log(most / least)
                           : (value - least) / (most - least),
                 0.0, 1.0);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Box track{corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight())};
  ImDrawList* list = ImGui::GetWindowDrawList();
  const double origin = least < 0 && most > 0 ? -least / (most - least) : 0;
  list->PushClipRect(track.at(std::min(origin, share), 0), track.at(std::max(origin, share), 1), true);
  list->AddRectFilled(track.min, track.max, ink::accentWash, px(6));
  list->PopClipRect();
  const std::string id = "##" + std::string(name);
  ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1);
  KeyboardFocus::current().prepareTyping(id.c_str());
  const bool changed =
      ImGui::SliderScalar(id.c_str(), ImGuiDataType_Double, &value, &least, &most, format, flags);
  ImGui::PopStyleVar();
  const int steps = keyed(Takes::Sideways).steps;
  if (steps == 0) return changed;
  // A step is a hundredth of the track, or the last digit that shows if that is more.
  const double perUnit = std::pow(10, ImParseFormatPrecision(format, 3));
  const double stride = geometric ? std::max(value, least) * (std::pow(most / least, steps / 100.0) - 1)
                                  : (most - least) * steps / 100;
  const double units = std::copysign(std::max(1.0, std::round(std::abs(stride) * perUnit)), steps);
  value = std::clamp((std::round(value * perUnit) + units) / perUnit, std::min(least, value),
                     std::max(most, value));
  return true;
}

void progressBar(double done, float width) {
  ImGui::Dummy({width, px(4)});
  const Box box = lastItem();
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, ink::hovered, px(2));
  ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.at(done, 1), ink::accent, px(2));
}

void beginOverlay(const char* id, ImVec2 position, ImVec2 pivot, ImVec2 padding, bool takesInput) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink::overlay);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(id, nullptr,
               plainWindow | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav |
                   (takesInput ? 0 : ImGuiWindowFlags_NoMouseInputs));
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void openPopup(const char* id) {
  ImGui::OpenPopup(id);
  // Unlike a position that is set, this one is moved if the popup would leave the screen.
  ImGui::GetCurrentContext()->OpenPopupStack.back().OpenPopupPos = lastItem().at(0, 1) + px(0, 4);
}

bool beginDialog(const char* id, bool open, std::string_view title, float width) {
  if (open && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  if (!ImGui::IsPopupOpen(id)) return false;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 room = screen - px(24, 24);
  const float across = std::max(1.0F, std::min(width, room.x));
  ImGui::SetNextWindowPos(screen * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({across, 0}, {across, std::max(1.0F, room.y)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(20, screen.y < px(440) ? 10 : 18));
  const bool shown = ImGui::BeginPopupModal(id, nullptr, plainWindow & ~ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  if (!shown) return false;
  if (!open) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
  }
  text(title, ink::text, Face::Title);
  ImGui::Dummy({});
  return true;
}

std::optional<bool> dialogButtons(const std::string& accept, const std::string& decline) {
  const float width = px(100);
  ImGui::Dummy({});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 2 * width -
                       ImGui::GetStyle().ItemSpacing.x);
  const bool cancelled = button(decline, width);
  ImGui::SameLine();
  if (primaryButton(accept, width)) return true;
  return cancelled ? std::optional(false) : std::nullopt;
}

}  // namespace lyapunov::explorer
