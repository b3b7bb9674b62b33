#pragma once

#include <algorithm>
#include <array>
#include <cfloat>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/explorer/window/imgui.hpp"

struct GLFWwindow;

namespace lyapunov::explorer {

/// Queues the window's events and deals them out over frames, so that none is lost or reordered when frames
/// are slow and fingers fast.
class Input {
 public:
  explicit Input(GLFWwindow* window);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  /// Gives Dear ImGui this frame's events. `pixelsPerUnit` takes the window's coordinates to pixels.
  void deal(float pixelsPerUnit);
  /// Keeps events back until a text box that has just been given the focus is ready for them.
  void hold() { heldFrames_ = 3; }
  /// Asks for one more frame, in which windows fit themselves to new contents.
  void unsettle() { framesToSettle_ = std::max(framesToSettle_, 2); }
  /// Whether another frame is due: events wait, or the last ones' effects have yet to be laid out.
  bool unsettled() const { return !events_.empty() || heldFrames_ > 0 || framesToSettle_ > 0; }

  /// This frame's key, named as the list of keys names it: `r`, `?`, `Shift+Left`, `Ctrl+Z`. Or empty.
  const std::string& keystroke() const { return keystroke_; }
  /// Keeps the keystroke from whoever asks later in the frame.
  void useUp();
  /// The files dropped on the window in this frame.
  const std::vector<std::filesystem::path>& dropped() const { return dropped_; }

  /// Called, if set, when the system holds on to the events and wants the window drawn.
  std::function<void()> whileResizing;

 private:
  struct Event {
    enum class Kind { Move, Wheel, Button, Key, Character, Drop };

    Kind kind;
    ImVec2 vector{};  ///< The pointer's position, or the wheel's turn.
    int code = 0;     ///< The button, key or character.
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    std::filesystem::path path{};
  };

  static void queue(GLFWwindow* window, Event event);
  void apply(const Event& event);
  void applyKey(const Event& event);

  GLFWwindow* window_;
  std::deque<Event> events_;
  ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
  std::array<bool, 3> buttons_{};
  std::string keystroke_;
  std::optional<Event> keyDown_;  ///< This frame's.
  std::vector<std::filesystem::path> dropped_;
  int heldFrames_ = 0;
  int framesToSettle_ = 3;
};

}  // namespace lyapunov::explorer
