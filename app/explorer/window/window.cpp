#include "app/explorer/window/window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explorer/window/screen.hpp"
#include "app/explorer/window/theme.hpp"
#include "engine/base/error.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/numerics/reference.hpp"
#include "engine/platform/desktop.hpp"
#include "engine/platform/shared_library.hpp"

namespace lyapunov::explorer {
namespace {

constexpr Size smallestWindow{480, 320};
constexpr double naturalShare = 0.85;  ///< Of the screen's width or height.
/// GLFW_WAYLAND_APP_ID, by which a compositor finds the .desktop file. GLFW 3.3 ignores it, and a program
/// built with 3.3 may run with 3.4.
constexpr int waylandAppIdHint = 0x00026001;

Error noWindow(std::string_view what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  return failure("{} ({}); `lyapunov render -o picture.png` makes pictures without a window", what,
                 cause != nullptr ? cause : "no reason was given");
}

GLFWwindow* createWindow() {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, desktopKind == DesktopKind::Windows ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "lyapunov-explorer");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "lyapunov-explorer");
  glfwWindowHintString(waylandAppIdHint, "lyapunov-explorer");
  // A Wayland compositor places the window by its first frame, which still has this size.
  const auto [room, perUnit] = roomFor(nullptr);
  const double share = naturalShare / perUnit;
  // macOS has nothing newer than 2.1 but a core profile, and some small GPUs stop short of that.
  for (const bool core : {true, false}) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, core ? 2 : 0);
    glfwWindowHint(GLFW_OPENGL_PROFILE, core ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_ANY_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, core ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(
        std::max(smallestWindow.width, static_cast<int>(room.width * share)),
        std::max(smallestWindow.height, static_cast<int>(room.height * share)), "Lyapunov", nullptr, nullptr);
    if (window != nullptr) return window;
  }
  throw noWindow("the display has no OpenGL 3 for the explorer's window");
}

/// The icon is the swallow, computed on the spot.
void setIcon(GLFWwindow* window) {
  constexpr int side = 48;
  Scene scene{.view = {{3.81, 3.87}, {3.81, 3.87}}, .warmup = 20, .iterations = 60, .size = {side, side}};
  const Job job = makeJob(scene);
  Field field{job.size()};
  for (int pixel = 0; pixel < side * side; ++pixel) {
    field.exponents.push_back(
        static_cast<float>(textbookExponent(job, job.grid.atPixel(pixel % side, pixel / side))));
  }
  Image image = Colourer(scene.palette).colour(field, 1, PixelFormat::Rgba8);
  const GLFWimage icon{side, side, image.bytes.data()};
  glfwSetWindowIcon(window, 1, &icon);
}

/// The panel is laid out for the smallest window at a scale of 1. Each new scale makes the fonts again, so it
/// goes in quarters.
float largestScaleIn(Size pixels) {
  const int quarters =
      std::min(4 * pixels.width / smallestWindow.width, 4 * pixels.height / smallestWindow.height);
  return std::max(1.0F, static_cast<float>(quarters) / 4);
}

/// The panel narrows with the window, from the width that suits it to the least that holds its controls.
int pictureWidthIn(Size pixels, float wantedScale, bool panel) {
  constexpr double panelShare = 0.42;
  const double scale = std::min(wantedScale, largestScaleIn(pixels));
  const double taken = panel ? std::clamp(pixels.width * panelShare, 284 * scale, 378 * scale) : 0;
  return std::max(0, pixels.width - static_cast<int>(taken));
}

}  // namespace

Window::Library::Library() {
  // GLFW unloads this as it ends, and Wine's has a thread that would then crash the program.
  if (desktopKind == DesktopKind::Windows) {
    const SharedLibrary kept("xinput1_4.dll");
  }
  if (glfwInit() == GLFW_FALSE) throw noWindow("there is no display for the explorer");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(std::optional<float> scale) : handle_(createWindow(), glfwDestroyWindow), chosenScale_(scale) {
  glfwMakeContextCurrent(handle_.get());
  glfwSwapInterval(1);
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longestSide_);
  glfwSetWindowSizeLimits(handle_.get(), smallestWindow.width, smallestWindow.height, longestSide_,
                          longestSide_);
  if (desktopKind == DesktopKind::Unix) setIcon(handle_.get());  // Elsewhere it comes with the program.
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().UserData = &focus_;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;  // A blinking caret would need frames while idle.
  ImGui::GetIO().ConfigMacOSXBehaviors = false;       // Input gives it Cmd as Ctrl.
  ImGui_ImplGlfw_InitForOpenGL(handle_.get(), false);
  const bool core = glfwGetWindowAttrib(handle_.get(), GLFW_OPENGL_PROFILE) == GLFW_OPENGL_CORE_PROFILE;
  ImGui_ImplOpenGL3_Init(core ? "#version 150" : "#version 130");
  input_.emplace(handle_.get());
  leaveConsole();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::wake() { glfwPostEmptyEvent(); }

Size Window::size() const {
  Size pixels;
  glfwGetFramebufferSize(handle_.get(), &pixels.width, &pixels.height);
  if (pixels.pixels() == 0) return drawnSize_;  // Windows has minimised it.
  return {std::min(pixels.width, longestSide_), std::min(pixels.height, longestSide_)};
}

float Window::pixelsPerUnit() const {
  int units = 0;
  int pixels = 0;
  glfwGetFramebufferSize(handle_.get(), &pixels, nullptr);
  glfwGetWindowSize(handle_.get(), &units, nullptr);
  return units > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

float Window::displayScale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_.get(), &scale, nullptr);
  return scale;
}

float Window::wantedScale() const { return chosenScale_.value_or(std::clamp(displayScale(), 0.5F, 4.0F)); }

Size Window::pictureSize(bool panel) const {
  const Size pixels = size();
  return {pictureWidthIn(pixels, wantedScale(), panel), pixels.height};
}

void Window::fit(int width, Size shape, bool panel, double share) {
  const Room screen = roomFor(handle_.get());
  const Size room = screen.pixels;
  const float perUnit = screen.pixelsPerUnit;
  const float scale = chosenScale_.value_or(std::max(wantedScale(), perUnit));
  const double aspect = 1.0 * shape.width / shape.height;
  const auto heightFor = [&](int across) {
    return std::max(smallestWindow.height * double{perUnit}, std::round(across / aspect));
  };
  width =
      static_cast<int>(std::min({1.0 * width, 1.0 * room.width, std::round(room.height * share * aspect)}));
  Size pixels{static_cast<int>(std::lround(room.width * share)), 0};
  const auto pictureWidth = [&] { return pictureWidthIn(pixels, scale, panel); };
  // The panel's width depends on the window's size, so the picture gives way until both fit.
  for (;; --width) {
    pixels.height = static_cast<int>(heightFor(width));
    if (width <= 1 || pictureWidth() >= width) break;
  }
  while (pictureWidth() > std::max(width, 1)) --pixels.width;
  const auto units = [&](int length) { return static_cast<int>(std::lround(length / double{perUnit})); };
  resizeOnScreen(handle_.get(), {std::max(smallestWindow.width, units(pixels.width)), units(pixels.height)});
}

void Window::show(Size picture, bool panel) {
  fit(picture.width, picture, panel, 1);
  glfwShowWindow(handle_.get());
}

void Window::showShaped(Size shape, bool panel) {
  fit(longestSide_, shape, panel, naturalShare);
  glfwShowWindow(handle_.get());
}

void Window::takeShape(Size shape, bool panel) {
  if (glfwGetWindowMonitor(handle_.get()) != nullptr ||
      glfwGetWindowAttrib(handle_.get(), GLFW_MAXIMIZED) != 0) {
    return;
  }
  const double width =
      std::sqrt(static_cast<double>(pictureSize(panel).pixels()) * shape.width / shape.height);
  fit(static_cast<int>(std::lround(width)), shape, panel, 1);
}

void Window::toggleFullScreen() {
  GLFWwindow* window = handle_.get();
  GLFWmonitor* monitor = screenOf(window);
  if (glfwGetWindowMonitor(window) != nullptr) {
    glfwSetWindowMonitor(window, nullptr, windowed_.left, windowed_.top, windowed_.width, windowed_.height,
                         0);
  } else if (monitor != nullptr) {
    glfwGetWindowPos(window, &windowed_.left, &windowed_.top);
    glfwGetWindowSize(window, &windowed_.width, &windowed_.height);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

void Window::setTitle(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(handle_.get(), title.c_str());
}

void Window::close(bool asked) { glfwSetWindowShouldClose(handle_.get(), asked ? GLFW_TRUE : GLFW_FALSE); }

bool Window::closing() const { return glfwWindowShouldClose(handle_.get()) != 0; }

void Window::wait(std::optional<double> seconds, const std::function<void()>& redraw) {
  std::exception_ptr problem;
  input_->whileResizing = [&] {
    try {
      if (!problem) redraw();
    } catch (...) {
      problem = std::current_exception();  // It must not pass through the system's own code.
    }
  };
  if (input_->unsettled() || (seconds && *seconds <= 0)) {
    glfwPollEvents();
  } else {
    seconds ? glfwWaitEventsTimeout(*seconds) : glfwWaitEvents();
  }
  input_->whileResizing = nullptr;
  if (problem) std::rethrow_exception(problem);
}

void Window::frame(const std::function<void()>& draw) {
  const Size pixels = drawnSize_ = size();
  const float scale = std::min(wantedScale(), largestScaleIn(pixels));
  ImGui_ImplOpenGL3_NewFrame();
  if (scale != scale_ || glyphsAreWanted()) applyTheme(scale_ = scale);

  ImGui_ImplGlfw_NewFrame();
  ImGui::GetIO().DisplaySize = {static_cast<float>(pixels.width), static_cast<float>(pixels.height)};
  ImGui::GetIO().DisplayFramebufferScale = {1, 1};
  input_->deal(pixelsPerUnit());
  ImGui::NewFrame();
  focus_.route(*input_);
  draw();
  if (glyphsAreWanted()) input_->unsettle();
  ImGui::Render();
  glViewport(0, 0, pixels.width, pixels.height);
  glClearColor(0.05F, 0.05F, 0.07F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(handle_.get());
}

}  // namespace lyapunov::explorer
