#pragma once

#include <memory>
#include <mutex>

#include "engine/base/stopwatch.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// Measures the wall time during which at least one thread is in each phase.
class PhaseClock {
 public:
  using Phase = double PhaseSeconds::*;

  template <class Work>
  auto time(Phase phase, const Work& work) {
    count(phase, 1);
    const auto leave = [phase](PhaseClock* clock) { clock->count(phase, -1); };
    const std::unique_ptr<PhaseClock, decltype(leave)> presence(this, leave);
    return work();
  }

  PhaseSeconds seconds() {
    const std::scoped_lock lock(mutex_);
    PhaseSeconds result = seconds_;
    result.total = watch_.seconds();
    for (const Phase phase : summedPhases) result.*phase += threads_.*phase > 0 ? result.total : 0;
    return result;
  }

 private:
  void count(Phase phase, int change) {
    const std::scoped_lock lock(mutex_);
    const bool wasEmpty = threads_.*phase == 0;
    threads_.*phase += change;
    if (wasEmpty || threads_.*phase == 0) seconds_.*phase -= change * watch_.seconds();
  }

  Stopwatch watch_;
  std::mutex mutex_;
  PhaseSeconds seconds_;
  PhaseSeconds threads_;  ///< How many are in each phase now.
};

}  // namespace lyapunov
