#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/numerics/launch.hpp"

namespace lyapunov {

/// A slice as a driver runs it.
struct GpuLaunch {
  Launch launch;
  Size groups;                ///< None if the slice has nothing to do.
  std::size_t listBytes = 0;  ///< For both lists, or 0 if the slice makes none.

  /// The byte at which the slice's list has its length, which must be 0 beforehand.
  std::size_t lengthAt() const { return LIST_INDEX(launch.listSide, -1) * sizeof(std::int32_t); }
};

/// Regroups a tile on a driver's device. Each slice lists the threads that still have a running orbit, and
/// the next runs only those, side by side.
class ThreadList {
 public:
  GpuLaunch plan(Launch launch, Form form, int lanes, Size group) const {
    const Size threads{launch.width, divideUp(launch.height, lanes)};
    Size groups{divideUp(threads.width, group.width), divideUp(threads.height, group.height)};
    // Where most threads run, those in place share more of their loads.
    if (!needsEveryPixel(launch, form) && length_ <= threads.pixels() * 7 / 8) {
      launch.listed = length_;
      groups = {1, divideUp(length_, group.width * group.height)};
    }
    launch.listSide = side_;
    const bool lists = regroups(launch) && launch.endStep != totalSteps(launch);
    return {launch, groups, lists ? LIST_INDEX(0, threads.pixels()) * sizeof(std::int32_t) : 0};
  }

  /// After a slice that has made a list.
  void listed(int length) {
    length_ = length;
    side_ = 1 - side_;
  }

 private:
  int length_ = 0;
  int side_ = 0;
};

}  // namespace lyapunov
