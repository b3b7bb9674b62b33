#include "engine/animation/stretch_queue.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov {
namespace {

constexpr int plentyPerLane = 3;

}  // namespace

StretchQueue::StretchQueue(int units, int lanes, int window, Writer writer, RenderOptions options)
    : OrderedQueue(units, window, std::move(options)),
      lanes_(lanes),
      writer_(std::move(writer)),
      thread_([this] {
        Lock lock(mutex_);
        for (commitInOrder(lock); !over(); commitInOrder(lock)) changed_.wait(lock);
      }) {}

StretchQueue::~StretchQueue() { fail(std::make_exception_ptr(interruption())); }

std::optional<Stretch> StretchQueue::claim(int most, bool waits) {
  Lock lock(mutex_);
  changed_.wait(lock, [&] { return !waits || unclaimed() == 0 || room() > 0; });
  if (unclaimed() == 0) return std::nullopt;
  // Stretches shrink towards the end, so that all lanes finish together, and none takes so much of the
  // window that the others must wait for it.
  const int fair = std::max(1, std::min(unclaimed(), window_ / 2) / (2 * lanes_));
  const int count = std::min({most, fair, room()});
  const int first = claimUnits(count);
  return Stretch{first, count, static_cast<double>(unclaimed()) / lanes_,
                 std::min(unclaimed(), window_) / lanes_ >= plentyPerLane * count};
}

void StretchQueue::deliver(const Stretch& stretch, Parts parts) {
  const Lock lock(mutex_);
  addCommit(stretch.first, stretch.count, [this, stretch, kept = std::move(parts)] {
    const Stopwatch watch;
    writer_(stretch, kept, stop());
    writingSeconds_ += watch.seconds();
  });
  changed_.notify_all();
}

RenderOptions StretchQueue::options() {
  return {.stop = stop(),
          .progress = [this](double units) { advance(units); },
          .warn = [this](const std::string& message) { warn(message); },
          .building = [this] { building(); }};
}

void StretchQueue::finish() {
  thread_.join();
  close();
}

}  // namespace lyapunov
