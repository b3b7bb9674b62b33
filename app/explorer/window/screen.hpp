#pragma once

#include "engine/base/geometry.hpp"

struct GLFWmonitor;
struct GLFWwindow;

namespace lyapunov::explorer {

/// The screen under the window's middle, or else the main one. Null if there is none.
GLFWmonitor* screenOf(GLFWwindow* window);

struct Room {
  Size pixels;
  /// A window's unit is a pixel, except on Wayland and macOS. On Wayland the window itself has its screen's
  /// scale only once it shows.
  float pixelsPerUnit = 1;
};

/// The screen, less the desktop's bars and the window's frame. `window` may be null.
Room roomFor(GLFWwindow* window);

/// Gives the window this size in units. Windows and macOS would let it hang over the screen's edge.
void resizeOnScreen(GLFWwindow* window, Size size);

}  // namespace lyapunov::explorer
