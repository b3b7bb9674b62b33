#pragma once

#include "engine/render/launch.hpp"

namespace lyapunov {

/// The pixels that each thread of a GPU takes: 1, 2 or 4. More of them share the cost of loops and loads, but
/// each needs registers for every coefficient. One alone leaves the pipes idle between dependent steps.
inline int gpuLanes(const Program& program) {
  // A formula has work enough in one pixel, and would take longer to build for more.
  if (program.form == Form::Formula) return 1;
  const auto registers = static_cast<int>(program.period * bytesOf(program.precision) / 4);
  return registers <= 24 ? 4 : 2;
}

}  // namespace lyapunov
