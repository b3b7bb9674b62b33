#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/explorer/window/input.hpp"
#include "app/explorer/window/keyboard_focus.hpp"
#include "engine/base/geometry.hpp"

namespace lyapunov::explorer {

/// The GLFW window, its OpenGL context and Dear ImGui. Dear ImGui works in the framebuffer's pixels.
class Window {
 public:
  /// With no `scale`, the display's is followed. Throws if there is no display.
  explicit Window(std::optional<float> scale);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// From any thread.
  static void wake();

  /// Shows the window with a picture of this many pixels, or smaller and of the same shape if the screen has
  /// no room. `panel` says whether the side panel is beside it.
  void show(Size picture, bool panel);
  /// Shows it at a comfortable size for this screen.
  void showShaped(Size shape, bool panel);
  /// Changes the picture's shape and keeps its area, unless the window fills the screen.
  void takeShape(Size shape, bool panel);
  void toggleFullScreen();
  void setTitle(const std::string& title);
  /// Asks for the window to close, as its button does, or takes the request back.
  void close(bool asked);
  bool closing() const;

  Size size() const;
  /// The picture is at the left, and the side panel has the rest.
  Size pictureSize(bool panel) const;
  /// It changes when the window moves to a denser screen.
  float displayScale() const;
  Input& input() { return *input_; }

  /// Sleeps until an event or a wake, or for at most `seconds`. Windows and macOS do not return while the
  /// window's edge is dragged, so `redraw` is called meanwhile.
  void wait(std::optional<double> seconds, const std::function<void()>& redraw);
  void frame(const std::function<void()>& draw);

 private:
  struct Library {
    Library();
    ~Library();
  };

  float pixelsPerUnit() const;
  float wantedScale() const;
  /// `share` is the most of the screen's width or height to take.
  void fit(int width, Size shape, bool panel, double share);

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
  std::optional<Input> input_;
  KeyboardFocus focus_;
  std::optional<float> chosenScale_;
  float scale_ = 0;
  int longestSide_ = 0;  ///< Of a texture. A larger picture would be black.
  std::string title_;
  Rect windowed_;
  Size drawnSize_{1, 1};
};

}  // namespace lyapunov::explorer
