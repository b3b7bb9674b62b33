#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/values/image.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {

/// An X server of its own, with the real explorer on it, worked through xdotool.
class Desktop {
 public:
  Desktop();
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  /// Returns once the window is up, at the screen's top left corner, with the keyboard.
  void start(const std::vector<std::string>& arguments);
  Process& program() { return program_.value(); }
  /// As `env` takes it.
  const std::string& display() const { return display_; }
  /// Runs xdotool with these words, which are set apart by spaces.
  std::string send(const std::string& words) const;
  void resize(Size size) const;

  /// What the screen shows, in Rgb8.
  Image screenshot() const;

  /// These wait, and fail the test if they wait in vain.
  void awaitTitle(const std::string& part) const;
  /// Returns the first view on disk that the condition holds for.
  Scene awaitView(const std::function<bool(const Scene&)>& condition) const;
  void awaitFile(const std::string& name) const;

  /// The program's current folder, which also has its settings.
  TempFolder folder;

 private:
  Finished xdotool(const std::string& words) const;

  TempFolder screen_;  ///< The server keeps its pixels in a file here.
  Process server_;
  std::string display_;
  std::optional<Process> program_;
  std::string window_;
};

}  // namespace lyapunov::test
