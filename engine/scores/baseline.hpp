#pragma once

#include <optional>

#include "engine/scores/bench_run.hpp"

namespace lyapunov {

/// A row against the same row of an earlier run. Ratios are of the new to the old.
struct SpeedChange {
  enum class Verdict { Ok, Noisy, Slower };

  double mis = 1;
  std::optional<double> effectiveMis;
  std::optional<double> floor;  ///< None unless both runs have floors that compare.
  Verdict verdict = Verdict::Ok;
};

/// It is judged by its share of the floor, so that a machine that is somewhat slower as a whole blames no
/// program. `tolerance` is the share by which that may fall. None if the baseline did not time this work on
/// this device.
std::optional<SpeedChange> changeSince(const BenchRun& baseline, const SpeedRow& row, double tolerance);

/// For each device of `run` with cases that do not compare with any of `other`, its count of them in words.
std::vector<std::string> unmatchedCases(const BenchRun& run, const BenchRun& other);

}  // namespace lyapunov
