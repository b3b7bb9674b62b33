#pragma once

#include <string>
#include <vector>

#include "app/program/program.hpp"

namespace lyapunov {

/// One process's part in an MPI job. Rank 0 runs the command as `lyapunov` would, and it alone prints.
int runRank(const std::vector<std::string>& words, Invocation& invocation);

}  // namespace lyapunov
