// A system that is so long that a driver would take minutes to compile it. One kernel runs them all.

// clang-format off
#include "kernels/system_core.h"
#include "kernels/execute.h"
// clang-format on

FN int keptRegisters(INOUT(Block) block) { return codeWord(block, CODE_FIRST_UNIFORM); }

FN void setRegister(INOUT(Block) block, int index, Real value) { REGISTER(index) = value; }

FN Real registerValue(INOUT(Block) block, int index) { return REGISTER(index); }

FN void executeAt(INOUT(Block) block, int at) { execute(block, INSTRUCTION(at)); }

#include "kernels/interpreted_system.h"

FN void runBlock(INOUT(Block) block) {
  loadUniforms(block);
  advanceSystem(block, FIRST_STATE_REGISTER);
}
