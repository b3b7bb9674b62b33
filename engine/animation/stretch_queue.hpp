#pragma once

#include <optional>
#include <thread>
#include <vector>

#include "engine/files/bytes.hpp"
#include "engine/render/ordered_queue.hpp"

namespace lyapunov {

/// Consecutive units of some work: a film's frames, or a picture's rows.
struct Stretch {
  int first = 0;
  int count = 0;
  double leftPerLane = 0;  ///< The units still to be handed out, for each lane that works on them.
  /// Every lane can have several more like it, so one that claims ahead of time keeps no other waiting.
  bool plenty = false;
};

/// What a stretch of work yields for its writer.
using Parts = std::vector<EncodedBytes>;

/// Where lanes get their work and leave the results. Any thread may use it.
class WorkSource : public virtual SharedWork {
 public:
  /// Waits for a stretch of at most so many units. Nothing means that the work is over.
  virtual std::optional<Stretch> claim(int most) = 0;
  virtual void deliver(const Stretch& stretch, Parts parts) = 0;
  /// For the lanes' renders. Its `progress` takes the units that were done since the last call.
  virtual RenderOptions options() = 0;
};

/// Hands out stretches on demand, and gives their results to a writer, on a thread of its own.
class StretchQueue final : public OrderedQueue, public WorkSource {
 public:
  using Writer = std::function<void(const Stretch& stretch, const Parts& parts, const std::stop_token& stop)>;

  /// `lanes` stretches are worked on at once, and at most `window` units are handed out and not yet written.
  StretchQueue(int units, int lanes, int window, Writer writer, RenderOptions options);
  ~StretchQueue() override;

  std::optional<Stretch> claim(int most) override { return claim(most, true); }
  /// Unless it `waits`, a stretch of no units says that it would have to.
  std::optional<Stretch> claim(int most, bool waits);
  void deliver(const Stretch& stretch, Parts parts) override;
  RenderOptions options() override;

  /// Waits until all is written, or throws what ended the work.
  void finish();
  /// The time spent in the writer, once finished.
  double writingSeconds() const { return writingSeconds_; }

 private:
  const int lanes_;
  const Writer writer_;
  double writingSeconds_ = 0;
  std::jthread thread_;
};

}  // namespace lyapunov
