// A user's map that is so long that a driver would take minutes to compile it. One kernel runs them all.

// clang-format off
#include "kernels/formula_orbit.h"
#include "kernels/single_steps.h"
#include "kernels/code_table.h"
#include "kernels/execute.h"
// clang-format on

FN Step mapStep(INOUT(Block) block, Real x, Real rate, bool summed) {
  int phase = summed ? CODE_SUMMED : CODE_WARMUP;
  REGISTER(X_REGISTER) = x;
  REGISTER(RATE_REGISTER) = rate;
  int end = instructionAt(block, codeWord(block, phase + STEP_INSTRUCTIONS));
  for (int at = instructionAt(block, 0); at < end; at += INSTRUCTION_WORDS) execute(block, INSTRUCTION(at));
  Step result;
  result.next = REGISTER(codeWord(block, phase + STEP_NEXT));
  result.slope = summed ? REGISTER(codeWord(block, CODE_SLOPE)) : x;
  result.watched = REGISTER(codeWord(block, phase + STEP_WATCHED));
  return result;
}

FN void runBlock(INOUT(Block) block) {
  loadUniforms(block);
  advanceBlock(block);
}
