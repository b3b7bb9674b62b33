#pragma once

#include "app/explorer/model/explorer.hpp"
#include "app/explorer/model/storyboard.hpp"
#include "app/explorer/window/drawing.hpp"
#include "app/explorer/window/textures.hpp"
#include "app/explorer/window/widgets.hpp"
#include "app/explorer/window/window.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov::explorer {

enum class Tab { Browse, Map, View, Colour, Orbit, Devices, Places, Light };
enum class Dialog { None, Keys, Open, Save, Export, Film, Entries, Kernel, Quit };
enum class Focus { None, Pattern, Formula, Centre };

/// What the panels share.
struct Context {
  Explorer& explorer;
  Window& window;
  Textures textures{};
  EntryBoxes entries{};
  Tab tab = Tab::Browse;
  Dialog dialog = Dialog::None;
  Focus focus = Focus::None;  ///< The text box that is to take the keyboard.
  Box free{};                 ///< The part of the window that the side panel leaves.
  float messageStrip = 0;     ///< The height at the window's foot that the side panel leaves to messages.
  std::optional<Stopwatch> reshaping{};  ///< Since the window was asked to take a scene's shape.
  std::optional<Placement> overlay{};    ///< Covers the picture for this frame.

  const Scene& scene() const { return explorer.scene(); }
  bool inVolume() const { return isVolume(scene()); }
  Preferences& preferences() const { return explorer.settings.preferences; }
  bool pressed(std::string_view key) const { return window.input().keystroke() == key; }

  void open(Tab chosen) {
    tab = chosen;
    preferences().panel = true;
  }

  /// Gives the keyboard to the next text box, if it is the one that is to take it.
  void offerFocus(Focus box) {
    if (focus != box) return;
    ImGui::SetKeyboardFocusHere();
    focus = Focus::None;
  }

  void open(Dialog chosen) {
    dialog = chosen;
    window.input().hold();
  }

  /// Changes a copy of the scene and goes there, or leaves a notice of why not.
  void edit(const std::function<void(Scene&)>& change, std::string_view gesture = {}) {
    explorer.attempt([&] {
      Scene changed = scene();
      change(changed);
      explorer.go(std::move(changed), gesture);
    });
  }
};

inline Point pointOf(ImVec2 position) { return {position.x, position.y}; }
inline ImVec2 positionOf(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline ImU32 inkOf(Rgb colour) { return IM_COL32(colour.red, colour.green, colour.blue, 255); }

inline ImU32 inkOfLetter(char letter) {
  if (letter == 'A') return ink::accent;
  return letter == 'B' ? ink::cool : ink::good;
}

}  // namespace lyapunov::explorer
