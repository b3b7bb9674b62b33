#include "engine/measure/busy_share.hpp"

#include <algorithm>
#include <ctime>
#include <future>

#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov {
namespace {

/// Several of the scheduler's time slices.
constexpr double spinSeconds = 0.015;

double threadSeconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double shareLostSpinning() {
  const Stopwatch watch;
  const double start = threadSeconds();
  while (watch.seconds() < spinSeconds) continue;
  return std::max(0.0, 1 - (threadSeconds() - start) / watch.seconds());
}

}  // namespace

double busyShare(const DeviceInfo& device, int threads) {
  const int cores =
      device.isGpu() ? 1 : usableThreads(device.kind == DeviceInfo::Kind::Software ? 0 : threads);
  // oneTBB's helpers may never come, which is just what a busy machine would hide.
  std::vector<std::future<double>> spinners(cores - 1);
  for (auto& spinner : spinners) spinner = std::async(std::launch::async, shareLostSpinning);
  double lost = shareLostSpinning();
  for (auto& spinner : spinners) lost += spinner.get();
  return lost / cores;
}

double upperQuartile(std::vector<double> values) {
  std::ranges::sort(values, std::greater());
  return values[(values.size() - 1) / 4];
}

}  // namespace lyapunov
