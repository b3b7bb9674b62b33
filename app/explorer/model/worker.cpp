#include "app/explorer/model/worker.hpp"

#include <utility>

#include "engine/base/error.hpp"

namespace lyapunov::explorer {

Worker::Worker() : thread_([this] { serve(); }) {}

Worker::~Worker() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  cancel();
  thread_.join();
}

void Worker::submit(Task task) {
  std::stop_source stale;
  {
    const std::lock_guard lock(mutex_);
    std::swap(stale, latest_);
    std::swap(task, pending_);
  }
  stale.request_stop();
  changed_.notify_one();
}

bool Worker::busy() const {
  const std::lock_guard lock(mutex_);
  return running_ || pending_;
}

void Worker::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || pending_; });
    if (closing_) return;
    Task task = std::exchange(pending_, {});
    const std::stop_token stop = latest_.get_token();
    running_ = true;
    lock.unlock();
    try {
      task(stop);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::Interrupted) throw;
    }
    task = {};
    lock.lock();
    running_ = false;
  }
}

void rest(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  if (stop.stop_requested()) throw interruption();
}

}  // namespace lyapunov::explorer
