#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "engine/base/stopwatch.hpp"
#include "engine/render/device.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// Decides which devices work on a render, and how much of it each takes. Any thread may use it.
class Roster {
 public:
  struct Member {
    Member(std::shared_ptr<Device> its, const Job& job, int count)
        : device(std::move(its)), record(device->recordOf(job)), workers(count) {}

    const std::shared_ptr<Device> device;
    const std::shared_ptr<Device::Record> record;
    const int workers;
    std::atomic<bool> failed = false;
    std::atomic<bool> resting = false;  ///< For now it would add less than it costs the others.
    std::atomic<double> speed = 0;  ///< At the last review. 0 if it is not known, or the member has failed.
    std::atomic<int> threads = 0;   ///< That wait for its driver or, for the processor, are computing.
    std::atomic<std::int64_t> heldPixels = 0;
    std::atomic<std::int64_t> finishedPixels = 0;
  };

  Roster(const Job& job, const Crew& crew, std::int64_t pixels, double rendersAfter);

  /// How many of the render's own threads it is worth.
  int threads() const { return threads_; }
  /// The member that they compute for, if there is one.
  Member* processor() const { return processor_; }
  /// How many more of them should compute now.
  int idleCores() const;
  int working() const { return working_; }
  /// Whether it has never had more than one member.
  bool isSolo() const {
    const std::scoped_lock lock(mutex_);
    return members_.size() == 1;
  }
  /// Takes a member that has failed out of the work. False if that was done before.
  bool dismiss(Member& member);

  /// Call it as the share that is done rises. It gives a member for each thread that has to be started.
  std::vector<Member*> review(double done);
  /// The most pixels that one of the member's workers should take, so that all finish together.
  std::int64_t share(const Member& member, std::int64_t pixelsLeft) const;
  /// The busiest first.
  std::vector<Contribution> contributions() const;

 private:
  void enlist(const std::shared_ptr<Device>& device);
  void compareSpeeds();
  /// Whether enough work is left to be worth starting the reserve.
  bool isLong(double done);

  const Job& job_;
  const std::shared_ptr<Reserve> reserve_;
  const double steps_;
  const double rendersAfter_;
  const int cores_;
  const int threads_;
  const Stopwatch watch_;
  mutable std::mutex mutex_;
  struct {
    double seconds = 0;
    double done = 0;
  } paceFrom_;
  std::list<Member> members_;
  Member* processor_ = nullptr;
  std::atomic<int> working_ = 0;
  std::atomic<bool> sparing_ = false;
};

}  // namespace lyapunov
