#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "engine/files/pending_file.hpp"

namespace lyapunov {

/// Publishes files on a thread of its own. Those that arrive while the disk is busy share its next flush,
/// which takes far longer than drawing a small frame.
class PublishingQueue {
 public:
  /// From any thread. It waits while many files are queued, and throws if an earlier one failed.
  void add(PendingFiles files);
  /// Returns once every file is in its place, or throws.
  void finish();

 private:
  void publishUntil(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  PendingFiles queued_;
  bool publishing_ = false;
  std::exception_ptr error_;
  std::jthread thread_{[this](const std::stop_token& stop) { publishUntil(stop); }};
};

}  // namespace lyapunov
