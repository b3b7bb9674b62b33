#pragma once

#include <memory>

#include "engine/render/crew.hpp"

// Small runs of the real kernels that tell what a device's arithmetic is like.
namespace lyapunov {

/// On this view of the logistic map, so many steps carry a difference in the last bit up to the first.
inline constexpr View chaoticView{.a = {3.6, 3.99}, .b = {3.7, 3.98}};
inline constexpr int probeWarmup = 101;
inline constexpr int probeIterations = 1301;
inline constexpr int probeVolumeSteps = 32;

/// Whether fma rounds once. Devices where it does give identical fields.
bool fusesFma(Device& device, Precision precision);

/// Whether two devices give identical exponents on chaotic orbits that would show any difference in rounding.
/// The verdict holds for every view of a job with this program. False if either lacks the precision.
bool givesSameBits(const std::shared_ptr<Device>& one, const std::shared_ptr<Device>& other, const Job& job);

/// Measures the fma operations per second that a device can do at best.
class FloorGauge {
 public:
  /// It builds the kernel and finds a length of run that takes about `seconds`.
  FloorGauge(std::shared_ptr<Device> device, Precision precision, int threads, double seconds);

  /// One run's rate, over the operations that the fast form needs for an iteration of the job.
  double floorMis(const Job& job) const;

 private:
  double fmasPerStep(const Job& job, bool summed) const;
  double secondsFor(int laps) const;

  std::shared_ptr<Device> device_;
  Precision precision_;
  bool fuses_;
  int workers_;
  Size size_;
  int laps_ = 4;
};

}  // namespace lyapunov
