#include "engine/scores/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace lyapunov {
namespace {

/// Runs on a quiet machine differ by this much, which is no reason to call it noisy.
constexpr double quietNoise = 0.05;
/// A neighbour on the same cores can halve a speed. Below this share of it, no noise or floor is an excuse.
constexpr double leastExcusedRatio = 1.0 / 3;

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

/// The row of `run` that timed the same work on a device of the same name, if there is one.
const SpeedRow* counterpartIn(const BenchRun& run, const SpeedRow& row) {
  const auto keyOf = [](const SpeedRow& of) {
    return std::tie(of.failed, of.backend, of.device, of.threads, of.precision, of.work);
  };
  const auto matches = [&](const SpeedRow& other) { return keyOf(other) == keyOf(row); };
  // A machine may have two cards of one name.
  auto found = std::ranges::find_if(
      run.rows, [&](const SpeedRow& other) { return other.id == row.id && matches(other); });
  if (found == run.rows.end()) found = std::ranges::find_if(run.rows, matches);
  return found == run.rows.end() || row.failed ? nullptr : &*found;
}

}  // namespace

std::vector<std::string> unmatchedCases(const BenchRun& run, const BenchRun& other) {
  std::map<std::string, std::pair<int, int>> counts;
  for (const SpeedRow& row : run.rows) {
    auto& [unmatched, all] = counts[fmt::format("{}, {}", row.id, row.device)];
    unmatched += counterpartIn(other, row) == nullptr ? 1 : 0;
    ++all;
  }
  std::vector<std::string> lines;
  for (const auto& [device, count] : counts) {
    if (count.first > 0)
      lines.push_back(fmt::format("{} of {} cases on {}", count.first, count.second, device));
  }
  return lines;
}

std::optional<SpeedChange> changeSince(const BenchRun& baseline, const SpeedRow& row, double tolerance) {
  const SpeedRow* old = counterpartIn(baseline, row);
  if (old == nullptr) return std::nullopt;

  SpeedChange change{.floor = floorRatio(*old, row)};
  const auto judged = [&](const Measured& before, const Measured& after) {
    const double ratio = after.median / before.median;
    const double share = ratio / change.floor.value_or(1);
    const double certain = certainShare(*old, before) * certainShare(row, after);
    if (ratio < std::min(leastExcusedRatio, 1 - tolerance)) {
      change.verdict = SpeedChange::Verdict::Slower;
    } else if (share / certain < 1 - tolerance) {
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
