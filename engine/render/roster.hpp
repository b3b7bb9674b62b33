#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/base/stopwatch.hpp"
#include "engine/render/device.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// The devices at work on one render, and the share of it that each should take. Any thread may use it.
class Roster {
 public:
  class Member {
   public:
    Member(std::shared_ptr<Device> device, int workers) : device_(std::move(device)), workers_(workers) {}

    Device& device() const { return *device_; }
    bool failed() const { return failed_; }

   private:
    friend class Roster;
    /// Iterations per second, skipped ones included. One more than were done keeps it above 0.
    double pace() const { return (doneSteps_ + 1) / sinceJoining_.seconds(); }

    std::shared_ptr<Device> device_;
    int workers_;
    Stopwatch sinceJoining_;
    double doneSteps_ = 0;
    std::atomic<bool> failed_ = false;
    std::int64_t heldPixels_ = 0;
    std::int64_t finishedPixels_ = 0;
  };

  /// Null if the device is already on the roster.
  Member* enlist(const std::shared_ptr<Device>& device, int workers);
  /// Takes a member that has failed out of the work. False if that was done before.
  bool dismiss(Member& member);
  int working() const { return working_; }

  /// The most pixels that one of the member's workers should take, so that all finish together.
  std::int64_t share(const Member& member, bool onProcessor, std::int64_t unclaimedPixels) const;
  void claim(Member& member, std::int64_t pixels);
  void release(Member& member, std::int64_t pixels, bool finished);
  void credit(Member& member, double steps);

  /// The busiest first.
  std::vector<Contribution> contributions() const;

 private:
  mutable std::mutex mutex_;
  std::list<Member> members_;
  std::atomic<int> working_ = 0;
};

}  // namespace lyapunov
