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
  const auto registers = static_cast<int>(program.period * bytesOf(program.precision) / 4);
  if (registers <= 16) return 4;
  return registers <= 64 ? 2 : 1;
}

}  // namespace lyapunov
