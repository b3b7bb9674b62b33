#pragma once

#include <array>

#include "backends/cpu/machine_code/routine.hpp"
#include "engine/numerics/launch.hpp"

namespace lyapunov::cpu {

/// A routine for each part of a system. A map's quick steps stand where a system's steps do.
struct MachineCode {
  std::array<Routine, PARTS> parts;
  std::size_t spillBytes = 0;
};

/// For a program that is printed. A part that has no routine is left to the interpreter.
MachineCode compileToMachineCode(const Program& program, const VectorUnit& unit);

}  // namespace lyapunov::cpu
