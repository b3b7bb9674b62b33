#pragma once

#include <optional>
#include <vector>

#include "app/cli/json.hpp"
#include "app/program/program.hpp"

// Both give the rows of the JSON output, and warn of those that fail.
namespace lyapunov {

/// Every combination of the lists.
std::vector<Json> timeCases(const Invocation& invocation, int repeats);
/// The suite, on each device in each precision and count of threads.
std::vector<Json> timeSuite(const Invocation& invocation, std::optional<int> rounds);

}  // namespace lyapunov
