#pragma once

#include <stop_token>

#include "app/explorer/panels/file_dialogs.hpp"
#include "app/explorer/panels/kernel_dialog.hpp"
#include "app/explorer/panels/picture.hpp"
#include "app/explorer/panels/side_panel.hpp"

namespace lyapunov::explorer {

/// Everything in the window, and the loop that draws it.
class Interface {
 public:
  Interface(Explorer& explorer, Window& window, ExportDefaults exports)
      : context_{explorer, window}, files_(std::move(exports)) {}

  /// Returns when the user quits, or on a stop.
  void run(const std::stop_token& stop);

 private:
  void draw();
  /// Gives the picture the part of the window that the panel leaves.
  void placePicture();
  void drawQuitQuestion();
  /// How long the window may sleep, if no event comes. Empty for ever.
  std::optional<double> secondsToNextFrame() const;

  Context context_;
  Picture picture_;
  SidePanel panel_;
  FileDialogs files_;
  KernelDialog kernel_;
  Dialog dialog_ = Dialog::None;
  Stopwatch sinceDialog_;
  float displayScale_ = 0;
  bool editing_ = false;
  bool quitting_ = false;
};

}  // namespace lyapunov::explorer
