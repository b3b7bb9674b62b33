#pragma once

#include <span>
#include <vector>

#include "app/cli/bench_report.hpp"
#include "engine/scores/suite.hpp"

namespace lyapunov {

Json suiteRow(const SuiteRow& row);

/// A row for each device in each contest, from the fastest down.
std::vector<Json> scoreRows(std::span<const BenchRun> runs);

/// Runs side by side.
void printScores(std::span<const BenchRun> runs, BenchFormat format);

/// Each workload's row, as suiteRow gives it and with any comparison with a baseline.
void printWorkloads(const std::vector<Json>& rows, BenchFormat format);

}  // namespace lyapunov
