#include "engine/render/ordered_queue.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"

namespace lyapunov {

OrderedQueue::OrderedQueue(int units, int window, RenderOptions options)
    : units_(units),
      window_(window),
      options_(std::move(options)),
      onStop_(options_.stop, [this] { fail(std::make_exception_ptr(interruption())); }) {}

void OrderedQueue::advance(double units) {
  const std::scoped_lock lock(reporting_);
  done_ += units;
  shown_ = std::clamp(done_ / units_, shown_.load(), 1.0);
  if (options_.progress) options_.progress(shown_);
}

void OrderedQueue::warn(const std::string& message) {
  const std::scoped_lock lock(reporting_);
  if (options_.warn) options_.warn(message);
}

void OrderedQueue::building() {
  const std::scoped_lock lock(reporting_);
  if (options_.building) options_.building();
}

void OrderedQueue::fail(std::exception_ptr error) {
  if (const Lock lock(mutex_); !over_.exchange(true)) error_ = std::move(error);
  changed_.notify_all();
  stop_.request_stop();
}

void OrderedQueue::close() {
  const std::scoped_lock lock(reporting_);
  const RenderOptions last = std::exchange(options_, {});
  if (!stop_.stop_requested() && last.progress && shown_ < 1) last.progress(1);
  const Lock state(mutex_);
  commits_.clear();
  // The queue may outlive the render on a thread that was left behind, which is not to free the caller's
  // error.
  if (error_) std::rethrow_exception(std::exchange(error_, std::make_exception_ptr(interruption())));
}

void OrderedQueue::addCommit(int first, int count, Sink::Commit commit) {
  commits_[first] = {count, std::move(commit)};
}

void OrderedQueue::commitInOrder(Lock& lock) {
  // While one runs it is out of the map, so no other thread finds one whose turn has come.
  while (!error_ && commits_.contains(committed_)) {
    auto [count, commit] = std::move(commits_.extract(committed_).mapped());
    lock.unlock();
    guarded(commit);
    commit = {};
    lock.lock();
    const bool wasFull = room() <= 0;
    committed_ += count;
    if (committed_ == units_) over_ = true;
    if (wasFull || over()) changed_.notify_all();
  }
}

}  // namespace lyapunov
