#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

#define task_group plain_task_group

namespace tbb {

/// ThreadSanitizer cannot see how oneTBB's library orders its threads. Plain ones promise the same order, no
/// more, so it reports real races and only those.
class plain_task_group {
 public:
  void run(const std::function<void()>& task) {
    ++*running_;
    std::thread([task, running = running_] {
      task();
      --*running;
    }).detach();
  }

  void wait() const {
    while (*running_ > 0) std::this_thread::yield();
  }

 private:
  std::shared_ptr<std::atomic<int>> running_ = std::make_shared<std::atomic<int>>();
};

}  // namespace tbb
