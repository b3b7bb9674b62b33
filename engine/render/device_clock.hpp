#pragma once

#include <cstdint>
#include <mutex>

namespace lyapunov {

/// Turns a device's timestamps into seconds since the first one seen. They can count nanoseconds since 1970,
/// which a double would round to a quarter of a microsecond, and they wrap after `bits` bits.
class DeviceClock {
 public:
  DeviceClock(double secondsPerTick, int bits) : secondsPerTick_(secondsPerTick), unusedBits_(64 - bits) {}

  double secondsAt(std::uint64_t ticks) {
    std::call_once(once_, [&] { origin_ = ticks; });
    const auto elapsed = static_cast<std::int64_t>((ticks - origin_) << unusedBits_) >> unusedBits_;
    return static_cast<double>(elapsed) * secondsPerTick_;
  }

 private:
  double secondsPerTick_;
  int unusedBits_;
  std::once_flag once_;
  std::uint64_t origin_ = 0;
};

}  // namespace lyapunov
