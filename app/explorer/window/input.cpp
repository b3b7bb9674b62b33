#include "app/explorer/window/input.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/platform/desktop.hpp"

namespace lyapunov::explorer {
namespace {

constexpr std::pair<int, std::string_view> namedKeys[] = {
    {GLFW_KEY_LEFT, "Left"},      {GLFW_KEY_RIGHT, "Right"},    {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_DOWN, "Down"},      {GLFW_KEY_HOME, "Home"},      {GLFW_KEY_ENTER, "Enter"},
    {GLFW_KEY_KP_ENTER, "Enter"}, {GLFW_KEY_ESCAPE, "Esc"},     {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_PAGE_UP, "PgUp"},   {GLFW_KEY_PAGE_DOWN, "PgDn"}, {GLFW_KEY_F1, "F1"},
    {GLFW_KEY_F11, "F11"}};

/// Empty for a key that types a character, which comes as an event of its own.
std::string keyName(int key, int modifiers) {
  for (const auto& [code, name] : namedKeys) {
    if (code != key) continue;
    const bool shifts = key == GLFW_KEY_TAB || (key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP);
    return (shifts && (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "") + std::string(name);
  }
  // Windows reports AltGr, which types @ with Q on a German keyboard, as Ctrl with Alt.
  if ((modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) != GLFW_MOD_CONTROL || key == GLFW_KEY_UNKNOWN)
    return {};
  const char* cap = glfwGetKeyName(key, 0);
  if (cap == nullptr) return {};
  // On a layout with no Latin letters, a key goes by its place.
  const int letter = cap[1] == '\0' ? std::toupper(cap[0]) : key;
  return ((modifiers & GLFW_MOD_SHIFT) != 0 ? "Ctrl+Shift+" : "Ctrl+") +
         std::string(1, static_cast<char>(letter));
}

/// X11 reports the modifiers from before the event, so a modifier's own key has to be counted in.
bool modifierDown(int key, int action, int modifiers, int bit, int leftKey, int rightKey) {
  return key == leftKey || key == rightKey ? action != GLFW_RELEASE : (modifiers & bit) != 0;
}

ImVec2 vectorOf(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

Input::Input(GLFWwindow* window) : window_(window) {
  using Kind = Event::Kind;
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
    queue(from, {Kind::Move, vectorOf(x, y)});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int entered) {
    double x = -FLT_MAX;
    double y = -FLT_MAX;
    if (entered != 0) glfwGetCursorPos(from, &x, &y);
    queue(from, {Kind::Move, vectorOf(x, y)});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
    queue(from, {Kind::Wheel, vectorOf(x, y)});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int) {
    queue(from, {.kind = Kind::Button, .code = button, .action = action});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
    if (desktopKind == DesktopKind::Mac) {  // Cmd works as Ctrl.
      if (key == GLFW_KEY_LEFT_SUPER || key == GLFW_KEY_RIGHT_SUPER) key = GLFW_KEY_LEFT_CONTROL;
      if ((modifiers & GLFW_MOD_SUPER) != 0) modifiers |= GLFW_MOD_CONTROL;
    }
    queue(from, {Kind::Key, {}, key, scancode, action, modifiers});
  });
  glfwSetCharCallback(window, [](GLFWwindow* from, unsigned character) {
    queue(from, {.kind = Kind::Character, .code = static_cast<int>(character)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
    for (const char* path : std::span(paths, count)) queue(from, {.kind = Kind::Drop, .path = path});
  });
  if (desktopKind == DesktopKind::Unix) return;
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* from) {
    auto& redraw = static_cast<Input*>(glfwGetWindowUserPointer(from))->whileResizing;
    // A frame may itself resize the window, and so come here again.
    if (auto taken = std::exchange(redraw, nullptr)) {
      taken();
      redraw = std::move(taken);
    }
  });
}

void Input::queue(GLFWwindow* window, Event event) {
  static_cast<Input*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void Input::deal(float pixelsPerUnit) {
  using Kind = Event::Kind;
  keystroke_.clear();
  keyDown_.reset();
  dropped_.clear();
  framesToSettle_ = events_.empty() ? std::max(0, framesToSettle_ - 1) : 3;
  const bool held = heldFrames_ > 0;
  if (held) --heldFrames_;

  // A frame takes any moves and turns of the wheel, or one click, or one key with the character that it
  // types. A key may share its frame with the release of one other key.
  std::optional<int> released;
  for (bool first = true, pressed = false; !held && !events_.empty(); first = false) {
    const Event& event = events_.front();
    const bool keyDown = event.kind == Kind::Key && event.action != GLFW_RELEASE;
    const bool alone = keyDown || event.kind == Kind::Button;
    const bool rollsOver = keyDown && released && released != event.code;
    const bool follows = event.kind == Kind::Character && keystroke_.empty();
    if ((alone && !first && !rollsOver) || (pressed && !follows)) break;
    pressed = pressed || alone || event.kind == Kind::Character;
    released = first && event.kind == Kind::Key && !keyDown ? std::optional(event.code) : std::nullopt;
    apply(event);
    events_.pop_front();
  }
  setPointer(pointer_.x == -FLT_MAX ? pointer_ : pointer_ * pixelsPerUnit, buttons_);
}

void Input::apply(const Event& event) {
  switch (event.kind) {
    case Event::Kind::Move:
      // A drag goes on when the pointer leaves the window.
      if (event.vector.x != -FLT_MAX || buttons_ == decltype(buttons_){}) pointer_ = event.vector;
      break;
    case Event::Kind::Wheel:
      ImGui_ImplGlfw_ScrollCallback(window_, event.vector.x, event.vector.y);
      break;
    case Event::Kind::Button:
      if (std::cmp_less(event.code, buttons_.size())) buttons_[event.code] = event.action == GLFW_PRESS;
      break;
    case Event::Kind::Key:
      applyKey(event);
      break;
    case Event::Kind::Character:
      ImGui::GetIO().AddInputCharacter(event.code);
      if (event.code <= '~') keystroke_ = std::string(1, static_cast<char>(event.code));
      break;
    case Event::Kind::Drop:
      dropped_.push_back(event.path);
      break;
  }
}

void Input::useUp() {
  keystroke_.clear();
  // Or a text box that the key opens would find it held down.
  if (keyDown_)
    applyKey({Event::Kind::Key, {}, keyDown_->code, keyDown_->scancode, GLFW_RELEASE, keyDown_->modifiers});
}

void Input::applyKey(const Event& event) {
  // Tab is KeyboardFocus's alone. An Enter that repeated would answer the question that it had just raised.
  const bool enter = event.code == GLFW_KEY_ENTER || event.code == GLFW_KEY_KP_ENTER;
  if (enter && event.action == GLFW_REPEAT) return;
  if (event.code != GLFW_KEY_TAB) {
    ImGui_ImplGlfw_KeyCallback(window_, event.code, event.scancode, event.action, event.modifiers);
  }
  const auto down = [&](int bit, int leftKey, int rightKey) {
    return modifierDown(event.code, event.action, event.modifiers, bit, leftKey, rightKey);
  };
  setModifiers(down(GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
               down(GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT),
               down(GLFW_MOD_ALT, GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT));
  if (event.action == GLFW_RELEASE) return;
  keyDown_ = event;
  keystroke_ = keyName(event.code, event.modifiers);
  if (keystroke_ == "Enter" || keystroke_ == "Esc" || keystroke_.ends_with("Tab")) hold();
}

}  // namespace lyapunov::explorer
