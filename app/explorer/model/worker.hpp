#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace lyapunov::explorer {

/// A thread for work of which only the latest matters. It sleeps when it has none.
class Worker {
 public:
  /// An interruption ends a task quietly; it must catch its other errors.
  using Task = std::function<void(const std::stop_token&)>;

  Worker();
  ~Worker();

  /// Stops the previous task's token, even if that task is over, and runs `task` next. It never waits.
  void submit(Task task);
  void cancel() { submit({}); }
  bool busy() const;

 private:
  void serve();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Task pending_;
  std::stop_source latest_;
  bool running_ = false;
  bool closing_ = false;
  std::thread thread_;
};

/// Sleeps. A stop ends the sleep at once, with an interruption.
void rest(std::chrono::milliseconds time, const std::stop_token& stop);

}  // namespace lyapunov::explorer
