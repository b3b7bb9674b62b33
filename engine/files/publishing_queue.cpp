#include "engine/files/publishing_queue.hpp"

#include <utility>

namespace lyapunov {
namespace {

/// Each holds a descriptor, as do as many again that are being published, and a process may have only 1,024.
constexpr std::size_t mostQueuedFiles = 256;

}  // namespace

void PublishingQueue::add(PendingFiles files) {
  if (files.empty()) return;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return queued_.size() < mostQueuedFiles; });
  if (error_) std::rethrow_exception(error_);
  for (auto& file : files) queued_.push_back(std::move(file));
  changed_.notify_all();
}

void PublishingQueue::finish() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return queued_.empty() && !publishing_; });
  if (error_) std::rethrow_exception(error_);
}

void PublishingQueue::publishUntil(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !queued_.empty(); })) {
    PendingFiles files = std::exchange(queued_, {});
    publishing_ = true;
    changed_.notify_all();
    lock.unlock();
    std::exception_ptr error;
    try {
      PendingFile::publishAll(files);
    } catch (...) {
      error = std::current_exception();
    }
    files.clear();
    lock.lock();
    if (!error_) error_ = error;
    publishing_ = false;
    changed_.notify_all();
  }
}

}  // namespace lyapunov
