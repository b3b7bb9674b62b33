#pragma once

#include <mutex>

#include "engine/base/stopwatch.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// Measures the wall time during which at least one thread is in each phase.
class PhaseClock {
 public:
  using Phase = double PhaseSeconds::*;

  template <class Work>
  auto time(Phase phase, Work work) {
    const Presence presence(*this, phase);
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
  class Presence {
   public:
    Presence(PhaseClock& clock, Phase phase) : clock_(clock), phase_(phase) {
      const std::scoped_lock lock(clock_.mutex_);
      if (++(clock_.threads_.*phase_) == 1) clock_.seconds_.*phase_ -= clock_.watch_.seconds();
    }
    ~Presence() {
      const std::scoped_lock lock(clock_.mutex_);
      if (--(clock_.threads_.*phase_) == 0) clock_.seconds_.*phase_ += clock_.watch_.seconds();
    }
    Presence(const Presence&) = delete;
    Presence& operator=(const Presence&) = delete;

   private:
    PhaseClock& clock_;
    Phase phase_;
  };

  Stopwatch watch_;
  std::mutex mutex_;
  PhaseSeconds seconds_;
  PhaseSeconds threads_;  ///< How many are in each phase now.
};

}  // namespace lyapunov
