#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/render/device.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// The devices at work on one render, and the share of it that each should take. Any thread may use it.
class Roster {
 public:
  class Member {
   public:
    Member(std::shared_ptr<Device> device, int workers, double pace)
        : device_(std::move(device)), workers_(workers), pace_(workers * pace) {}

    Device& device() const { return *device_; }
    bool failed() const { return failed_; }

   private:
    friend class Roster;
    std::shared_ptr<Device> device_;
    int workers_;
    double pace_;  ///< Of all its workers.
    std::atomic<bool> failed_ = false;
    std::int64_t heldPixels_ = 0;
    std::int64_t finishedPixels_ = 0;
  };

  /// Null if the device is already on the roster. `pace` is one worker's.
  Member* enlist(const std::shared_ptr<Device>& device, int workers, double pace);
  /// Takes a member that has failed out of the work. False if that was done before.
  bool dismiss(Member& member);
  int working() const { return working_; }

  /// The most pixels that one of the member's workers should take, so that all finish together.
  std::int64_t share(const Member& member, bool onProcessor, std::int64_t unclaimedPixels) const;
  void claim(Member& member, std::int64_t pixels);
  void release(Member& member, std::int64_t pixels, bool finished, double paceChange);

  /// The busiest first.
  std::vector<Contribution> contributions() const;

 private:
  mutable std::mutex mutex_;
  std::list<Member> members_;
  std::atomic<int> working_ = 0;
};

}  // namespace lyapunov
