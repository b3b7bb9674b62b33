// A map or flow of any variables. The host defines its parts: after this text for a driver, or with an
// interpreter in C++.

#include "kernels/system_core.h"

PROTOTYPE(bool readsRate(INOUT(Block) block));
PROTOTYPE(void startSystem(INOUT(Block) block));
PROTOTYPE(void warmStep(INOUT(Block) block));
PROTOTYPE(void warmFlush(INOUT(Block) block));
PROTOTYPE(void summedStep(INOUT(Block) block));
PROTOTYPE(void summedFlush(INOUT(Block) block));
PROTOTYPE(void warmClose(INOUT(Block) block));
PROTOTYPE(void summedClose(INOUT(Block) block));
PROTOTYPE(void finishSystem(INOUT(Block) block));
// Takes these steps off the run's front. False if the host has no loop of its own for them.
PROTOTYPE(bool ranOwnSteps(INOUT(Block) block, INOUT(Run) run, int steps, bool summed));

FN void setRegister(INOUT(Block) block, int index, Real value) { REGISTER(index) = value; }

FN Real registerValue(INOUT(Block) block, int index) { return REGISTER(index); }

FN void takeSystemStep(INOUT(Block) block, INOUT(Run) run, bool summed) {
  if (readsRate(block)) REGISTER(RATE_REGISTER) = takeRate(block, run);
  if (summed) summedStep(block);
  if (!summed) warmStep(block);
}

// Here FIXED_LAP is only the number of steps to unroll.
FN void runEachStep(INOUT(Block) block, INOUT(Run) run, int steps, bool summed) {
  int left = steps;
  ROLLED for (; FIXED_LAP > 1 && left >= FIXED_LAP; left -= FIXED_LAP) {
    UNROLL for (int at = 0; at < FIXED_LAP; ++at) takeSystemStep(block, run, summed);
  }
  ROLLED for (; left > 0; --left) takeSystemStep(block, run, summed);
  if (!readsRate(block)) run->at += steps;
}

FN void runSteps(INOUT(Block) block, INOUT(Run) run, bool summed) {
  while (run->at < run->end) {
    int steps = run->untilFlush < run->end - run->at ? run->untilFlush : run->end - run->at;
    if (!ranOwnSteps(block, run, steps, summed)) runEachStep(block, run, steps, summed);
    if (!flushesAfter(block, run, steps)) continue;
    if (summed) summedFlush(block);
    if (!summed) warmFlush(block);
  }
}

FN void runPart(INOUT(Block) block, int part, INOUT(Run) run) {
  if (part == PART_START) startSystem(block);
  if (part == PART_WARM_STEP) runSteps(block, run, false);
  if (part == PART_STEP) runSteps(block, run, true);
  if (part == PART_WARM_CLOSE) warmClose(block);
  if (part == PART_CLOSE) summedClose(block);
  if (part == PART_FINISH) finishSystem(block);
}

FN void runBlock(INOUT(Block) block) { advanceSystem(block, FIRST_STATE_REGISTER); }
