#pragma once

#include <algorithm>
#include <mutex>
#include <utility>

#include "engine/base/stopwatch.hpp"

namespace lyapunov {

/// A device's recent iterations, skipped ones included, over the time in which it held a tile of any render.
/// Any thread may use it.
class Speedometer {
 public:
  void addTiles(int change) {
    const std::scoped_lock lock(mutex_);
    catchUp();
    tiles_ += change;
    sinceWork_ = {};
  }

  /// `kernelSeconds` is by the device's own timestamps, or 0.
  void addSlice(double steps, double kernelSeconds) {
    const std::scoped_lock lock(mutex_);
    catchUp();
    slices_ = std::min(slices_ + 1, warmupSlices);
    const double kept = slices_ < warmupSlices ? 0 : std::min(1.0, memorySeconds / seconds_);
    steps_ = (steps_ + steps) * kept;
    seconds_ *= kept;
    kernelSeconds_ = (kernelSeconds_ + kernelSeconds) * kept;
  }

  int tiles() {
    const std::scoped_lock lock(mutex_);
    return tiles_;
  }

  bool hasRun() {
    const std::scoped_lock lock(mutex_);
    return slices_ > 0;
  }

  struct Reading {
    double speed = 0;  ///< 0 until it is known. It falls while the device is stuck.
    double best = 0;  ///< Without waiting for the host, for transfers or for buffers, if the device can tell.
  };

  Reading read() {
    const std::scoped_lock lock(mutex_);
    catchUp();
    if (slices_ < warmupSlices || seconds_ < memorySeconds / 2) return {};
    return {steps_ / seconds_, steps_ / (kernelSeconds_ > 0 ? std::min(kernelSeconds_, seconds_) : seconds_)};
  }

 private:
  /// The first slices also pay for kernels and buffers.
  static constexpr int warmupSlices = 8;
  static constexpr double memorySeconds = 0.1;
  /// Speed depends on the view, so a device that has been left out for this long gets another trial.
  static constexpr double forgettingSeconds = 3;

  void catchUp() {
    if (tiles_ == 0 && sinceWork_.seconds() > forgettingSeconds) steps_ = seconds_ = kernelSeconds_ = 0;
    if (tiles_ > 0) seconds_ += std::exchange(sinceWork_, {}).seconds();
  }

  std::mutex mutex_;
  Stopwatch sinceWork_;
  int tiles_ = 0;
  int slices_ = 0;
  double steps_ = 0;
  double seconds_ = 0;
  double kernelSeconds_ = 0;
};

}  // namespace lyapunov
