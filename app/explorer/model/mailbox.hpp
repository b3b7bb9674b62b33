#pragma once

#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>
#include <vector>

namespace lyapunov::explorer {

/// Carries workers' results to the interface's thread, which alone touches the explorer's state.
class Mailbox {
 public:
  /// `wake` is called from any thread when there is something new to show.
  explicit Mailbox(std::function<void()> wake) : wake_(std::move(wake)) {}

  void wake() const { wake_(); }

  /// The letter is dropped if `stop` has been requested by the time that it would be delivered.
  void post(std::function<void()> letter, std::stop_token stop = {}) {
    {
      const std::lock_guard lock(mutex_);
      letters_.emplace_back(std::move(letter), std::move(stop));
    }
    wake_();
  }

  bool empty() const {
    const std::lock_guard lock(mutex_);
    return letters_.empty();
  }

  /// Returns whether there was anything.
  bool deliver() {
    std::unique_lock lock(mutex_);
    const Letters letters = std::exchange(letters_, {});
    lock.unlock();
    for (const auto& [letter, stop] : letters) {
      if (!stop.stop_requested()) letter();
    }
    return !letters.empty();
  }

 private:
  using Letters = std::vector<std::pair<std::function<void()>, std::stop_token>>;

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  Letters letters_;
};

}  // namespace lyapunov::explorer
