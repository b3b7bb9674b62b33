#include "engine/scores/baseline.hpp"

#include <algorithm>
#include <tuple>

namespace lyapunov {
namespace {

/// Runs on a quiet machine differ by this much, which is no reason to call it noisy.
constexpr double quietNoise = 0.05;

/// The share of a measured speed that noise cannot account for. A render's threads wait for each other, so it
/// can lose more time than the other programs take.
double certainShare(const SpeedRow& row, const Measured& speed) {
  const auto left = [](double noise) { return std::max(0.1, 1 - noise); };
  const double idle = left(row.busy.value_or(0));
  return left(speed.spread) * left(row.floorMis.value_or(Measured()).spread) * idle * idle;
}

std::optional<double> floorRatio(const SpeedRow& old, const SpeedRow& row) {
  if (!old.floorMis || !row.floorMis) return std::nullopt;
  const double ratio = row.floorMis->median / old.floorMis->median;
  if (old.busy) return ratio;
  // 0.1.1 gave a formula the logistic map's floor, and some devices too low a one.
  const bool logistic = old.work.find(" --formula ") == std::string::npos;
  return logistic && ratio < 1 ? std::optional(ratio) : std::nullopt;
}

}  // namespace

std::optional<SpeedChange> changeSince(const BenchRun& baseline, const SpeedRow& row, double tolerance) {
  const auto keyOf = [](const SpeedRow& of) {
    return std::tie(of.failed, of.backend, of.device, of.threads, of.precision, of.work);
  };
  const auto matches = [&](const SpeedRow& other) { return keyOf(other) == keyOf(row); };
  // A machine may have two cards of one name.
  auto old = std::ranges::find_if(
      baseline.rows, [&](const SpeedRow& other) { return other.id == row.id && matches(other); });
  if (old == baseline.rows.end()) old = std::ranges::find_if(baseline.rows, matches);
  if (old == baseline.rows.end() || row.failed) return std::nullopt;

  SpeedChange change{.floor = floorRatio(*old, row)};
  const auto judged = [&](const Measured& before, const Measured& after) {
    const double ratio = after.median / before.median;
    const double share = ratio / change.floor.value_or(1);
    const double certain = certainShare(*old, before) * certainShare(row, after);
    if (share / certain < 1 - tolerance) {
      // On a shared machine the floor can rise by more than the render does.
      const bool fell = ratio < 1 - tolerance;
      change.verdict =
          std::max(change.verdict, fell ? SpeedChange::Verdict::Slower : SpeedChange::Verdict::Noisy);
    } else if (share * certain < 1 - tolerance && certain < 1 - std::max(tolerance, quietNoise)) {
      change.verdict = std::max(change.verdict, SpeedChange::Verdict::Noisy);
    }
    return ratio;
  };
  change.mis = judged(old->mis, row.mis);
  if (old->effectiveMis && row.effectiveMis)
    change.effectiveMis = judged(*old->effectiveMis, *row.effectiveMis);
  return change;
}

}  // namespace lyapunov
