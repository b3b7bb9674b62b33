#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>

#include "engine/render/render.hpp"

namespace lyapunov {

/// Work that several threads share, and that the first error ends for all of them.
class SharedWork {
 public:
  virtual ~SharedWork() = default;
  virtual void fail(std::exception_ptr error) = 0;

  template <class Part>
  void guarded(const Part& part) {
    try {
      part();
    } catch (...) {
      fail(std::current_exception());
    }
  }
};

/// Work in numbered units, such as rows or frames. They are claimed in order, done in any order and committed
/// in order, and only a window of them is open at once, which bounds memory. A derived class says how much a
/// claim gets and which thread commits. Any thread may use it.
class OrderedQueue : public virtual SharedWork {
 public:
  /// Progress, in units.
  void advance(double units);
  double shareDone() const { return shown_; }
  void warn(const std::string& message);
  void building();
  void fail(std::exception_ptr error) final;
  /// Whether all is committed, or the work has failed.
  bool over() const { return over_; }
  std::stop_token stop() const { return stop_.get_token(); }

 protected:
  using Lock = std::unique_lock<std::mutex>;

  OrderedQueue(int units, int window, RenderOptions options);
  /// Throws what ended the work early, if anything did. No more is reported after it.
  void close();

  // These need the lock.
  int unclaimed() const { return error_ ? 0 : units_ - claimed_; }
  int room() const { return window_ - (claimed_ - committed_); }
  /// Gives the first of them.
  int claimUnits(int count) { return (claimed_ += count) - count; }
  void addCommit(int first, int count, Sink::Commit commit);
  /// Runs the commits whose turn has come, unless another thread is doing so.
  void commitInOrder(Lock& lock);

  const int units_;
  const int window_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;

 private:
  int claimed_ = 0;
  int committed_ = 0;
  std::map<int, std::pair<int, Sink::Commit>> commits_;  ///< With their counts, by their first units.
  std::exception_ptr error_;
  std::atomic<bool> over_ = false;
  std::stop_source stop_;

  std::mutex reporting_;
  RenderOptions options_;
  double done_ = 0;
  std::atomic<double> shown_ = 0;
  std::stop_callback<std::function<void()>> onStop_;
};

}  // namespace lyapunov
