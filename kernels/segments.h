// Cuts an orbit's steps into segments. They fall on steps that the job alone fixes, so a pixel's exponent
// does not depend on its block, its tile or its slices.

// Known when a GPU kernel is built, so that its loops unroll and its coefficients stay in registers.
#define PERIOD (UNROLLED ? FIXED_PERIOD : LAUNCH.period)
#define LAP (UNROLLED ? FIXED_LAP : LAUNCH.lap)
#define CHUNK (UNROLLED ? FIXED_CHUNK : LAUNCH.chunk)

// The laps of the next segment, with `left` to go in this phase. A segment of whole units divides the laps
// that remain, so an orbit that it returns to its start does nothing but repeat it. Segments lengthen as the
// orbit ages, to catch longer cycles at less cost. A GPU takes 25 operations to divide by a variable.
FN int segmentLaps(INOUT(Block) block, int done, int left) {
  int most = LAUNCH.mostLaps;
  if (LAUNCH.cycleExit == 0) {
    if (left <= most) return left;
    return done == 0 || done == LAUNCH.warmupLaps ? (left - 1) % most + 1 : most;
  }
  int laps = LAUNCH.unitLaps;
  int units = laps == 1 ? left : left / SHORT_LAPS_PER_UNIT;
  if (units * laps != left) return left - units * laps;
  for (; (units & 1) == 0 && 2 * laps <= most && (laps == LAUNCH.unitLaps || 2 * laps <= done); units /= 2) {
    laps *= 2;
  }
  return laps;
}

FN bool revealsCycles(INOUT(Block) block, int laps) {
  return LAUNCH.cycleExit != 0 && laps >= LAUNCH.unitLaps;
}
