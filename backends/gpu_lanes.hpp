#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/render/device_info.hpp"
#include "engine/render/launch.hpp"

namespace lyapunov {

/// The pixels that each thread of a GPU takes: 1, 2 or 4. More of them share the cost of loops and loads, but
/// each needs a register for every coefficient.
inline int gpuLanes(const Program& program) {
  if (const char* e = std::getenv("LANES")) return std::atoi(e);
  // A long formula has work enough in one pixel, and would take longer to build for more.
  constexpr int longFormulaOperations = 150;
  if (program.form == Form::Formula) return operationsIn(program.formula) < longFormulaOperations ? 2 : 1;
  const auto registers = static_cast<int>(program.period * bytesOf(program.precision) / 4);
  if (registers <= 16) return 4;
  return registers <= 64 ? 2 : 1;
}

}  // namespace lyapunov
