#include "app/explorer/window/keyboard_focus.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace lyapunov::explorer {

bool isPopupOpen() { return !ImGui::GetCurrentContext()->OpenPopupStack.empty(); }

int KeyboardFocus::placeOf(ImGuiID id) const {
  const auto found = std::ranges::find(controls_, id, &Control::id);
  return found == controls_.end() ? -1 : static_cast<int>(found - controls_.begin());
}

// Rows go by the order of drawing, since a list that has scrolled lies under what is above it.
int KeyboardFocus::placeInNextRow(int from, int direction) const {
  const auto exists = [&](int place) { return place >= 0 && place < std::ssize(controls_); };
  const auto level = [&](int one, int other) {
    return std::abs(controls_[one].box.min.y - controls_[other].box.min.y) < px(8);
  };
  const auto offset = [&](int place) {
    return std::abs(controls_[place].box.min.x - controls_[from].box.min.x);
  };
  int first = from;
  while (exists(first) && level(first, from)) first += direction;
  if (!exists(first)) return from;
  int nearest = first;
  for (int place = first; exists(place) && level(place, first); place += direction) {
    if (offset(place) < offset(nearest)) nearest = place;
  }
  return nearest;
}

void KeyboardFocus::moveTo(int place, Input& input) {
  const auto count = static_cast<int>(controls_.size());
  const Control& control = controls_[(place + count) % count];
  if (control.id != ImGui::GetActiveID()) ImGui::ClearActiveID();
  focused_.back() = control.id;
  moved_ = true;
  if (control.takes != Takes::Text) return;
  toType_ = control.id;
  input.hold();
}

void KeyboardFocus::enter(Input& input) {
  const auto entry = std::ranges::find(controls_, true, &Control::entry);
  if (!controls_.empty()) moveTo(entry == controls_.end() ? 0 : placeOf(entry->id), input);
}

void KeyboardFocus::route(Input& input) {
  const ImGuiContext& imgui = *ImGui::GetCurrentContext();
  const int depth = imgui.OpenPopupStack.Size;
  const bool opened = depth >= std::ssize(focused_);
  const bool inMenu = depth > 0 && ImGui::GetTopMostPopupModal() != imgui.OpenPopupStack.back().Window;
  controls_ = std::exchange(enlisted_, {});
  std::erase_if(controls_, [&](const Control& control) { return control.depth != depth; });
  key_.clear();
  toType_ = 0;
  moved_ = entryNext_ = false;
  focused_.resize(depth + 1);
  if (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1)) std::ranges::fill(focused_, 0);
  if (opened && inMenu && focused_[depth - 1] != 0) enter(input);

  const int typedInto = imgui.IO.WantTextInput ? placeOf(ImGui::GetActiveID()) : -1;
  int place = typedInto >= 0 ? typedInto : placeOf(focused_.back());
  if (focused_.back() != 0) {
    if (place < 0 && depth == 0) place = std::min(placeInWindow_, static_cast<int>(controls_.size()) - 1);
    focused_.back() = place < 0 ? 0 : controls_[place].id;
    if (depth == 0) placeInWindow_ = place;
  }

  const std::string key = input.keystroke();
  if (key == "Esc" && inMenu) {
    ImGui::ClosePopupToLevel(depth - 1, true);
    focused_.pop_back();
    input.useUp();
  } else if (!controls_.empty() && (place >= 0 || depth > 0) && obey(key, place, typedInto >= 0, input)) {
    input.useUp();
  }
}

bool KeyboardFocus::obey(const std::string& key, int place, bool typing, Input& input) {
  const bool vertical = key == "Up" || key == "Down";
  const bool sideways = key.ends_with("Left") || key.ends_with("Right");
  const bool press = key == "Enter" || key == " ";
  const int direction = key == "Tab" || key == "Down" || key.ends_with("Right") ? 1 : -1;
  const Takes takes = place < 0 ? Takes::Nothing : controls_[place].takes;
  if (typing && !vertical && !key.ends_with("Tab")) return false;

  if (key == "PgUp" || key == "PgDn" || (press && place >= 0) || (vertical && takes == Takes::Arrows) ||
      (sideways && (takes == Takes::Sideways || takes == Takes::Arrows))) {
    key_ = key;
    moved_ = sideways;
    if (press) toType_ = controls_[place].id;
    if (press) input.hold();
  } else if (key.ends_with("Tab") || sideways || vertical) {
    if (place < 0) {
      moveTo(direction > 0 ? 0 : -1, input);
    } else {
      moveTo(vertical ? placeInNextRow(place, direction) : place + direction, input);
    }
  } else if (key == "Esc" && focused_.size() == 1) {
    leave();
  } else {
    return false;
  }
  return true;
}

void KeyboardFocus::prepareTyping(const char* id) const {
  if (toType_ == ImGui::GetID(id)) ImGui::SetKeyboardFocusHere();
}

bool KeyboardFocus::onLastItem() const {
  return focused_.back() != 0 && focused_.back() == ImGui::GetItemID();
}

Keyed KeyboardFocus::enlist(Takes takes) {
  const ImGuiContext& imgui = *ImGui::GetCurrentContext();
  if (imgui.CurrentWindow->SkipItems || (ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) != 0) return {};
  enlisted_.push_back(
      {ImGui::GetItemID(), lastItem(), takes, imgui.BeginPopupStack.Size, std::exchange(entryNext_, false)});
  if (!onLastItem()) return {};

  if (moved_) ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
  // In front, since most controls are painted after this.
  ImDrawList* list = ImGui::GetForegroundDrawList();
  const Box clip =
      Box{ImGui::GetWindowDrawList()->GetClipRectMin(), ImGui::GetWindowDrawList()->GetClipRectMax()}.grown(
          px(3));
  list->PushClipRect(clip.min, clip.max);
  if (!ImGui::IsItemActive()) drawOutline(list, lastItem().grown(px(3)), ink::cool, px(8), px(2));
  list->PopClipRect();

  const int stride = key_.starts_with("Shift+") ? 10 : 1;
  const int steps = key_.ends_with("Right") ? stride : -stride;
  return {key_ == "Enter" || key_ == " ", key_.ends_with("Right") || key_.ends_with("Left") ? steps : 0};
}

}  // namespace lyapunov::explorer
