#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "engine/files/bytes.hpp"
#include "engine/render/render.hpp"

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
class WorkSource {
 public:
  virtual ~WorkSource() = default;

  /// Waits for a stretch of at most so many units. Nothing means that the work is over.
  virtual std::optional<Stretch> claim(int most) = 0;
  virtual void deliver(const Stretch& stretch, Parts parts) = 0;
  /// Progress, in units.
  virtual void advance(double units) = 0;
  virtual void warn(const std::string& message) = 0;
  /// Ends the work for everyone.
  virtual void fail(std::exception_ptr error) = 0;
  virtual std::stop_token stop() const = 0;
};

/// Hands work out on demand, and gives the results to a writer in order, on a thread of its own. It hands
/// out nothing too far ahead of the writer, which bounds its memory.
class Conveyor final : public WorkSource {
 public:
  struct Capacity {
    int lanes = 1;   ///< How many stretches are worked on at once.
    int window = 1;  ///< The most units that are handed out and not yet written.
  };
  using Writer = std::function<void(const Stretch& stretch, const Parts& parts, const std::stop_token& stop)>;

  Conveyor(int units, Capacity capacity, Writer writer, RenderOptions options);
  ~Conveyor() override;

  std::optional<Stretch> claim(int most) override;
  /// As `claim`, but a stretch of no units says that it would have to wait.
  std::optional<Stretch> claimAtOnce(int most);
  void deliver(const Stretch& stretch, Parts parts) override;
  void advance(double units) override;
  void warn(const std::string& message) override;
  void fail(std::exception_ptr error) override;
  std::stop_token stop() const override { return stop_.get_token(); }

  /// Waits until all is written, or throws what ended the work.
  void finish();
  /// The time spent in the writer, once finished.
  double writingSeconds() const { return writingSeconds_; }

 private:
  struct Result {
    Stretch stretch;
    Parts parts;
  };

  std::optional<Stretch> cut(int most);
  void write();

  const int units_;
  const Capacity capacity_;
  const Writer writer_;
  const RenderOptions options_;
  std::stop_source stop_;

  std::mutex mutex_;
  std::condition_variable changed_;
  int claimed_ = 0;
  int written_ = 0;
  double done_ = 0;
  double writingSeconds_ = 0;
  std::map<int, Result> waiting_;
  std::exception_ptr error_;

  std::stop_callback<std::function<void()>> onStop_;
  std::thread thread_;
};

}  // namespace lyapunov
