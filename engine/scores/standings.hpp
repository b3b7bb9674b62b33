#pragma once

#include <span>

#include "engine/scores/bench_run.hpp"

namespace lyapunov {

/// Whether a second run might well differ by more than a few percent.
bool isNoisyTiming(double spread, double busy);

/// One device's result in one contest: the suite in a precision, or else one scene.
struct Standing {
  std::size_t run = 0;  ///< Its place among the runs.
  std::string contest;
  std::vector<SpeedRow> rows;  ///< In the suite, one for each workload, in their order.
  /// Geometric means over the rows. There is no score if one has failed.
  std::optional<double> score;
  std::optional<double> floor;
  double spread = 0;  ///< The rows' mean.
  double busy = 0;

  const SpeedRow& first() const { return rows.front(); }
  bool isNoisy() const { return isNoisyTiming(spread, busy); }
};

/// By contest, and within one from the fastest down. Throws bad input unless the runs are all of this version
/// of the suite, or none is of a suite.
std::vector<Standing> standingsOf(std::span<const BenchRun> runs);

/// With three digits or more, as in 0.512 and 7,890,000.
std::string speedText(double mis);

}  // namespace lyapunov
