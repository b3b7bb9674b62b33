#include "app/explorer/window/screen.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <span>

#include "engine/platform/desktop.hpp"
#include "engine/platform/shared_library.hpp"

namespace lyapunov::explorer {
namespace {

bool onWayland() {
  // GLFW 3.3 has this function only if it was built for Wayland, and in 3.4 it gives null under X11.
  const auto display = SharedLibrary::program().find<void* (*)()>("glfwGetWaylandDisplay");
  return display != nullptr && display() != nullptr;
}

Rect workArea(GLFWmonitor* screen) {
  Rect area{0, 0, 1280, 720};
  if (screen != nullptr) glfwGetMonitorWorkarea(screen, &area.left, &area.top, &area.width, &area.height);
  return area;
}

/// Where the window's contents may lie. Elsewhere a window manager sees to the frame.
Rect areaFor(GLFWwindow* window) {
  const Rect area = workArea(screenOf(window));
  if (window == nullptr || desktopKind == DesktopKind::Unix) return area;
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  glfwGetWindowFrameSize(window, &left, &top, &right, &bottom);
  return {area.left + left, area.top + top, area.width - left - right, area.height - top - bottom};
}

}  // namespace

GLFWmonitor* screenOf(GLFWwindow* window) {
  if (window == nullptr || onWayland()) return glfwGetPrimaryMonitor();
  Rect place;
  glfwGetWindowPos(window, &place.left, &place.top);
  glfwGetWindowSize(window, &place.width, &place.height);
  int count = 0;
  GLFWmonitor** const screens = glfwGetMonitors(&count);
  for (GLFWmonitor* screen : std::span(screens, count)) {
    const Rect area = workArea(screen);
    const int across = place.left + place.width / 2 - area.left;
    const int down = place.top + place.height / 2 - area.top;
    if (across >= 0 && across < area.width && down >= 0 && down < area.height) return screen;
  }
  return glfwGetPrimaryMonitor();
}

Room roomFor(GLFWwindow* window) {
  Room room{areaFor(window).size()};
  GLFWmonitor* screen = screenOf(window);
  if (screen != nullptr && (desktopKind == DesktopKind::Mac || onWayland()))
    glfwGetMonitorContentScale(screen, &room.pixelsPerUnit, nullptr);
  if (desktopKind == DesktopKind::Mac) {  // It measures its screens in units, and Wayland in pixels.
    const int scale = static_cast<int>(room.pixelsPerUnit);
    room.pixels = {room.pixels.width * scale, room.pixels.height * scale};
  }
  return room;
}

void resizeOnScreen(GLFWwindow* window, Size size) {
  const Rect area = areaFor(window);
  glfwSetWindowSize(window, size.width, size.height);
  if (desktopKind == DesktopKind::Unix) return;
  const int spareWidth = std::max(0, area.width - size.width);
  const int spareHeight = std::max(0, area.height - size.height);
  int left = area.left + spareWidth / 2;
  int top = area.top + spareHeight / 2;
  if (glfwGetWindowAttrib(window, GLFW_VISIBLE) != 0) glfwGetWindowPos(window, &left, &top);
  glfwSetWindowPos(window, std::clamp(left, area.left, area.left + spareWidth),
                   std::clamp(top, area.top, area.top + spareHeight));
}

}  // namespace lyapunov::explorer
