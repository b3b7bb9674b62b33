#include "engine/animation/conveyor.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov {
namespace {

constexpr int plentyPerLane = 3;

}  // namespace

Conveyor::Conveyor(int units, Capacity capacity, Writer writer, RenderOptions options)
    : units_(units),
      capacity_(capacity),
      writer_(std::move(writer)),
      options_(std::move(options)),
      onStop_(options_.stop, [this] { fail(std::make_exception_ptr(interruption())); }),
      thread_([this] { write(); }) {}

Conveyor::~Conveyor() {
  if (!thread_.joinable()) return;
  fail(std::make_exception_ptr(interruption()));
  thread_.join();
}

std::optional<Stretch> Conveyor::cut(int most) {
  if (error_ || claimed_ == units_) return std::nullopt;
  // Stretches shrink towards the end, so that all lanes finish together, and none takes so much of the
  // window that the others must wait for it.
  const int left = units_ - claimed_;
  const int fair = std::max(1, std::min(left, capacity_.window / 2) / (2 * capacity_.lanes));
  const int count = std::min({most, fair, capacity_.window - (claimed_ - written_)});
  claimed_ += count;
  return Stretch{claimed_ - count, count, static_cast<double>(left - count) / capacity_.lanes,
                 std::min(left - count, capacity_.window) / capacity_.lanes >= plentyPerLane * count};
}

std::optional<Stretch> Conveyor::claim(int most) {
  std::unique_lock lock(mutex_);
  for (;; changed_.wait(lock)) {
    const std::optional<Stretch> stretch = cut(most);
    if (!stretch || stretch->count > 0) return stretch;
  }
}

std::optional<Stretch> Conveyor::claimAtOnce(int most) {
  const std::scoped_lock lock(mutex_);
  return cut(most);
}

void Conveyor::deliver(const Stretch& stretch, Parts parts) {
  const std::scoped_lock lock(mutex_);
  waiting_.emplace(stretch.first, Result{stretch, std::move(parts)});
  if (stretch.first == written_) changed_.notify_all();
}

void Conveyor::advance(double units) {
  const std::scoped_lock lock(mutex_);
  done_ += units;
  if (options_.progress) options_.progress(std::min(1.0, done_ / units_));
}

void Conveyor::warn(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  if (options_.warn) options_.warn(message);
}

void Conveyor::fail(std::exception_ptr error) {
  {
    const std::scoped_lock lock(mutex_);
    if (!error_) error_ = std::move(error);
    changed_.notify_all();
  }
  stop_.request_stop();
}

void Conveyor::write() {
  std::unique_lock lock(mutex_);
  while (written_ < units_) {
    changed_.wait(lock, [&] { return error_ || waiting_.contains(written_); });
    if (error_) return;
    auto next = waiting_.extract(written_);
    const int count = next.mapped().stretch.count;
    lock.unlock();
    const Stopwatch watch;
    try {
      writer_(next.mapped().stretch, next.mapped().parts, stop());
    } catch (...) {
      return fail(std::current_exception());
    }
    writingSeconds_ += watch.seconds();
    next = {};
    lock.lock();
    written_ += count;
    changed_.notify_all();
  }
}

void Conveyor::finish() {
  thread_.join();
  const std::scoped_lock lock(mutex_);
  if (error_) std::rethrow_exception(error_);
}

}  // namespace lyapunov
