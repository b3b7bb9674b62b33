#pragma once

#include "engine/formula/code.hpp"

namespace lyapunov::formula {

/// Carries out an instruction on single numbers, with the bits that a device which fuses fma gives.
void execute(const Instruction& instruction, double* registers);
void execute(const Instruction& instruction, float* registers);

}  // namespace lyapunov::formula
