#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "app/explorer/window/input.hpp"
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

  /// Shows the window at this many pixels, or smaller and of the same shape if the screen has no room.
  void show(Size size);
  /// A comfortable size on this screen.
  Size naturalSize(Size shape) const;
  /// Changes the window's shape and keeps its area, unless it fills the screen.
  void takeShape(Size shape);
  void toggleFullScreen();
  void setTitle(const std::string& title);
  /// Asks for the window to close, as its button does, or takes the request back.
  void close(bool asked);
  bool closing() const;

  Size size() const;
  Input& input() { return *input_; }

  /// Sleeps until an event or a wake, or for at most `seconds`.
  void wait(std::optional<double> seconds);
  void frame(const std::function<void()>& draw);

 private:
  struct Library {
    Library();
    ~Library();
  };

  float pixelsPerUnit() const;
  void fit(double width, Size shape);

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
  std::optional<Input> input_;
  std::optional<float> chosenScale_;
  float scale_ = 0;
  int longestSide_ = 0;  ///< Of a texture. A larger picture would be black.
  std::string title_;
  Rect windowed_;
};

}  // namespace lyapunov::explorer
