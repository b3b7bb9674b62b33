#pragma once

#include <string>
#include <vector>

#include "app/explorer/window/drawing.hpp"
#include "app/explorer/window/input.hpp"

namespace lyapunov::explorer {

/// The keys that a control keeps for itself. Enter and Space press any of them.
enum class Takes { Nothing, Sideways, Arrows, Text };

/// What the keyboard did to a control in this frame.
struct Keyed {
  bool pressed = false;
  int steps = 0;  ///< To the right. Shift makes it ten.
};

/// Which control has the keyboard, if the picture does not. Controls enlist as they are drawn, and only those
/// of the topmost popup can have it. Dear ImGui 1.86's own navigation tabs only between text boxes.
class KeyboardFocus {
 public:
  /// That of the window that is being drawn.
  static KeyboardFocus& current() { return *static_cast<KeyboardFocus*>(ImGui::GetIO().UserData); }

  /// Call first in each frame. It uses up the keystroke if that moves the focus, works the control that has
  /// it, or closes a popup that is no dialog.
  void route(Input& input);
  /// Gives the keyboard to the control that follows `markEntry`, or else the first.
  void enter(Input& input);
  /// Gives it back to the picture.
  void leave() { focused_.front() = 0; }
  void markEntry() { entryNext_ = true; }

  /// Call before a control that can be typed into.
  void prepareTyping(const char* id) const;
  /// Call after each control. It draws the ring.
  Keyed enlist(Takes takes = Takes::Nothing);
  /// Whether the last item has the keyboard.
  bool onLastItem() const;
  /// The key that was taken for the controls in this frame, or empty.
  const std::string& key() const { return key_; }

 private:
  struct Control {
    ImGuiID id;
    Box box;
    Takes takes;
    int depth;  ///< How many popups it is in.
    bool entry;
  };

  int placeOf(ImGuiID id) const;
  int placeInNextRow(int from, int direction) const;
  void moveTo(int place, Input& input);
  bool obey(const std::string& key, int place, bool typing, Input& input);

  std::vector<Control> enlisted_;
  std::vector<Control> controls_;    ///< The topmost layer's, from the last frame.
  std::vector<ImGuiID> focused_{0};  ///< For the window, and then each popup.
  int placeInWindow_ = 0;            ///< Where the focus goes if its control vanishes.
  ImGuiID toType_ = 0;
  std::string key_;
  bool moved_ = false;
  bool entryNext_ = false;
};

/// Whether any popup or dialog is open.
bool isPopupOpen();

}  // namespace lyapunov::explorer
