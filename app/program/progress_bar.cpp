#include "app/program/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/program/program.hpp"
#include "engine/platform/process.hpp"

namespace lyapunov {
namespace {

constexpr double firstOnTerminal = 0.5;
constexpr double firstInLog = 60;
constexpr double terminalInterval = 0.1;
/// A log gets a line each time the elapsed time has grown by half, and at least one in ten minutes.
constexpr double longestLogInterval = 600;
constexpr int barWidth = 30;

}  // namespace

std::string durationText(double seconds) {
  if (seconds < 0.01) return fmt::format("{:.1f} ms", seconds * 1000);
  if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  const double minutes = std::floor(seconds / 60);
  if (minutes < 60) return fmt::format("{:.0f} min {:02.0f} s", minutes, std::floor(seconds - minutes * 60));
  return fmt::format("{:.0f} h {:02.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

ProgressBar::ProgressBar()
    : onTerminal_(errorsGoToTerminal()), nextShowing_(onTerminal_ ? firstOnTerminal : firstInLog) {}

void ProgressBar::show(double done) {
  started_ = true;
  const double elapsed = watch_.seconds();
  if (elapsed < nextShowing_ || done <= 0 || done >= 1) return;
  nextShowing_ = elapsed + (onTerminal_ ? terminalInterval : std::min(elapsed / 2, longestLogInterval));
  const std::string words = fmt::format("{:2.0f}%  {} left", std::floor(done * 100),
                                        durationText(std::max(1.0, elapsed * (1 - done) / done)));
  if (!onTerminal_) return tell(words);
  const std::string bar(static_cast<std::size_t>(done * barWidth), '#');
  // Spaces wipe the last line, since not every console follows escape sequences.
  std::string line = fmt::format("[{:.<{}}] {}", bar, barWidth, words);
  line.resize(std::max(line.size(), drawn_), ' ');
  writeToErrors('\r' + line);
  drawn_ = line.size();
}

void ProgressBar::building() {
  // The time left goes by the work alone.
  if (!started_) watch_ = {};
  if (std::exchange(toldOfBuilding_, true)) return;
  erase();
  tell("waiting for the driver to build a kernel");
}

void ProgressBar::warn(const std::string& message) {
  erase();
  tell("warning: " + message);
}

RenderOptions ProgressBar::renderOptions(std::stop_token stop) {
  return {.stop = std::move(stop),
          .progress = [this](double done) { show(done); },
          .warn = [this](const std::string& message) { warn(message); },
          .building = [this] { building(); }};
}

void ProgressBar::erase() {
  if (drawn_ > 0) writeToErrors('\r' + std::string(drawn_, ' ') + '\r');
  drawn_ = 0;
}

}  // namespace lyapunov
