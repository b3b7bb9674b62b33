// The slices of a form that takes every step alike, with one copy of its step for the warmup and the sum.

#include "kernels/step_slices.h"

FN void runSteps(INOUT(Block) block, INOUT(Orbit) orbit, Mask running, int place, int steps, bool summed) {
  runEachStep(block, orbit, place, steps, summed);
}
