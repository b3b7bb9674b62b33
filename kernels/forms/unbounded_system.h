// A system in numbers that cannot underflow. It is interpreted, so one kernel serves them all.

// clang-format off
#include "kernels/system_core.h"
#include "kernels/unbounded.h"
#include "kernels/unbounded_execute.h"
#include "kernels/unbounded_table.h"
// clang-format on

FN int keptRegisters(INOUT(Block) block) { return 2 * codeWord(block, CODE_FIRST_UNIFORM); }

FN void setRegister(INOUT(Block) block, int index, Real value) {
  storeUnbounded(block, index, unboundedOf(value));
}

FN Real registerValue(INOUT(Block) block, int index) { return nearest(loadUnbounded(block, index)); }

// Only a variable's overflow is an escape, and the code watches for that.
FN void executeAt(INOUT(Block) block, int at) {
  executeUnbounded(block, powerOfTwo(EXTREME_BITS), INSTRUCTION(at));
}

#include "kernels/interpreted_system.h"

FN void runBlock(INOUT(Block) block) {
  loadUnboundedUniforms(block);
  advanceSystem(block, 2 * FIRST_STATE_REGISTER);
}
