#pragma once

#include "engine/numerics/launch.hpp"

namespace lyapunov {

/// The 32-bit registers in which one pixel's coefficients stay.
inline int coefficientRegisters(const Program& program) {
  return static_cast<int>(program.period * bytesOf(program.precision) / 4);
}

/// The pixels that each thread of a GPU takes: 1, 2 or 4. More of them share the cost of loops and loads, but
/// each needs registers for every coefficient. Two leave too few threads once the pattern is long.
inline int gpuLanes(const Program& program) {
  if (program.marches) return 1;
  if (program.form == Form::Careful || program.form == Form::Floor) return 4;
  // These have work enough in one pixel, and would take longer to build for more.
  if (!goesByLaps(program.form)) return 1;
  const int registers = coefficientRegisters(program);
  // With four pixels of so few coefficients, NVIDIA's OpenCL crowds one bank of registers.
  if (program.unrolled && program.precision == Precision::F32 && registers <= 3) return 2;
  if (registers <= 24) return 4;
  // In f32, where an fma takes one issue slot and not two, the loop's own operations weigh twice as much.
  return registers <= (program.precision == Precision::F32 ? 64 : 52) ? 2 : 1;
}

}  // namespace lyapunov
