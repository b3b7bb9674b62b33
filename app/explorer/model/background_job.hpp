#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "app/explorer/model/mailbox.hpp"
#include "app/explorer/model/notices.hpp"
#include "app/explorer/model/worker.hpp"
#include "engine/render/render.hpp"

namespace lyapunov::explorer {

/// An export under way, with its progress. Its end, good or bad, becomes a notice.
class BackgroundJob {
 public:
  /// It reports through the options.
  using Work = std::function<void(const RenderOptions&)>;

  BackgroundJob(Mailbox& mailbox, Notices& notices) : mailbox_(mailbox), notices_(notices) {}

  /// Throws bad input if one is running.
  void start(std::string title, Work work);
  /// It goes on running until the work has stopped.
  void cancel() { stop_.request_stop(); }

  bool running() const { return title_.has_value(); }
  const std::string& title() const { return *title_; }
  /// Of the last one that ended.
  bool failed() const { return failed_; }
  double progress() const { return progress_; }
  /// Whether it waits for a driver to build its kernel.
  bool building() const { return building_; }
  double seconds() const { return watch_.seconds(); }

 private:
  Mailbox& mailbox_;
  Notices& notices_;
  std::optional<std::string> title_;
  std::stop_source stop_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> building_ = false;
  bool failed_ = false;
  Stopwatch watch_;
  Worker worker_;
};

}  // namespace lyapunov::explorer
