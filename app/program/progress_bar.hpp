#pragma once

#include <string>

#include "engine/base/stopwatch.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// As people say it: `83 ms`, `4.2 s`, `3 min 20 s`, `2 h 05 min`.
std::string durationText(double seconds);

/// Shows long work and its time left on stderr: as a bar on a terminal. A log gets a few plain lines, and
/// none in the first minute. Call it from one thread at a time.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { erase(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// `done` rises from 0 to 1.
  void show(double done);
  /// Says once that a kernel is being built.
  void building();
  void warn(const std::string& message);
  /// Options for a render that reports here.
  RenderOptions renderOptions(std::stop_token stop);

 private:
  void erase();

  Stopwatch watch_;
  bool onTerminal_;
  double nextShowing_;
  std::size_t drawn_ = 0;  ///< Columns.
  bool started_ = false;
  bool toldOfBuilding_ = false;
};

}  // namespace lyapunov
