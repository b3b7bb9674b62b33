// Takes a block of pixels through one slice of their iterations, a lap at a time: the quick way, for the fast
// and plain forms. A form defines Orbit, tableValue, firstMantissa, takeStep, productMagnitude, hasEscaped,
// hasOverflowed, fateAtEnd and finishedExponent.

#include "kernels/laps.h"

// A product that ends a chunk below this may have been denormal on the way.
#define SAFE_MAGNITUDE MAGNITUDE_OF(CHUNK + 2)

FN void runWarmup(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  int total = LAUNCH.warmupLaps;
  int end = LAUNCH.endLap < total ? LAUNCH.endLap : total;
  for (int done = LAUNCH.firstLap; done < end;) {
    int laps = segmentLaps(block, done, total - done);
    Real before = orbit->z;
    runLaps(block, orbit, laps, false);
    done += laps;
    if (!revealsCycles(block, laps)) continue;
    tally->fate = pick(both(isRunning(tally), sameBits(orbit->z, before)), FATE_CYCLED, tally->fate);
    if (!anyOf(isRunning(tally))) break;
  }
}

FN void openSum(INOUT(Orbit) orbit, INOUT(Tally) tally) {
  wakeCycled(tally);
  // Only here is it certain that a value which is not finite came before the last iteration.
  tally->fate = pick(both(isRunning(tally), hasEscaped(orbit)), FATE_ESCAPED, tally->fate);
}

// Beside a superstable orbit the product can underflow within a chunk. The segment, `laps` laps
// of `steps` steps from `before`, is then run again, renormalising at every step. Scaling by powers of two is
// exact, so that changes no bit of the block's other pixels. `steps` must not be a constant, or NVIDIA's
// compiler unrolls this too and keeps a second copy of the coefficients in registers.
FN void mendUnderflow(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally, Real before, int laps,
                      int steps) {
  if (!anyOf(both(isRunning(tally), isBelow(orbit->product.least, SAFE_MAGNITUDE)))) return;
  Int most = orbit->product.most;
  orbit->z = before;
  startProduct(block, REF(orbit->product));
  orbit->product.most = most;
  for (int lap = 0; lap < laps; ++lap) runSteps(block, orbit, 0, steps, 1, true);
}

// Ends a segment of summed steps. A lane in `cycled` will repeat its `laps` for all of `lapsLeft`. `last`
// says that the segment ends the iterations, so the orbit's present value has no slope in the sum.
FN void closeSegment(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally, Mask cycled, int laps,
                     int lapsLeft, bool last) {
  Real mantissa = mantissaOf(orbit->product.value);
  Real exponent = wholeBitsOf(REF(orbit->product));
  addSegment(block, tally, mantissa, exponent, laps);
  Mask underflowed = isBelow(orbit->product.least, SAFE_MAGNITUDE);
  Mask ended = both(either(either(cycled, underflowed), hasOverflowed(orbit)), isRunning(tally));
  if (!anyOf(ended)) return;
  endOrbits(tally, ended, pick(underflowed, FATE_REFUSED, fateAtEnd(orbit, last)), mantissa, exponent,
            lapsLeft / laps);
}

FN void runSummedLaps(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  int total = LAUNCH.warmupLaps + LAUNCH.summedLaps;
  int done = LAUNCH.firstLap > LAUNCH.warmupLaps ? LAUNCH.firstLap : LAUNCH.warmupLaps;
  while (done < LAUNCH.endLap && anyOf(isRunning(tally))) {
    int laps = segmentLaps(block, done, total - done);
    Real before = orbit->z;
    startProduct(block, REF(orbit->product));
    runLaps(block, orbit, laps, true);
    mendUnderflow(block, orbit, tally, before, laps, LAUNCH.lap);
    done += laps;
    Mask cycled = both(sameBits(orbit->z, before), everyLane(revealsCycles(block, laps) && done < total));
    closeSegment(block, orbit, tally, cycled, laps, total - done, done == total && LAUNCH.tail == 0);
  }
}

FN void runTail(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  wakeCycled(tally);
  if (LAUNCH.tail == 0) return;
  Real before = orbit->z;
  startProduct(block, REF(orbit->product));
  runSteps(block, orbit, 0, LAUNCH.tail, CHUNK, true);
  mendUnderflow(block, orbit, tally, before, 1, LAUNCH.tail);
  closeSegment(block, orbit, tally, everyLane(false), 1, 0, true);
}

// Keeps the block for the next slice, which may leave out the orbits that have ended. So if any did in this
// one, they are to be finished now, and the others get a stand-in.
FN bool suspendLaps(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally, bool opensSum) {
  bool summing = LAUNCH.endLap > LAUNCH.warmupLaps;
  Mask ended = both(opposite(isRunning(tally)), everyLane(summing));
  if (summing && !opensSum) ended = both(ended, isEqual(loadState(block, FATE_WORD), FATE_RUNNING));
  storeState(block, TALLY_WORDS, orbit->z);
  suspendTally(block, tally);
  tally->fate = pick(isRunning(tally), FATE_ESCAPED, tally->fate);
  return anyOf(ended);
}

FN void runBlock(INOUT(Block) block) {
  LOCAL(Orbit, orbit);
  LOCAL(Tally, tally);
  bool first = LAUNCH.firstLap == 0;
  bool last = LAUNCH.endLap == LAUNCH.warmupLaps + LAUNCH.summedLaps;
  if (first) {
    orbit->z = tableValue(block, PERIOD + ENTRY_START);
    startTally(block, tally, firstMantissa(block));
  } else {
    orbit->z = loadState(block, TALLY_WORDS);
    resumeTally(block, tally);
  }

  bool opensSum = LAUNCH.firstLap <= LAUNCH.warmupLaps && (last || LAUNCH.endLap > LAUNCH.warmupLaps);
  bool finishes = false;
  if (anyOf(isLess(tally->fate, opensSum ? FATE_SUPERSTABLE : FATE_CYCLED))) {
    storeCoefficients(block);
    if (first && LAUNCH.head != 0) runSteps(block, orbit, LAP - LAUNCH.head, LAP, LAP, false);
    runWarmup(block, orbit, tally);
    if (opensSum) openSum(orbit, tally);
    runSummedLaps(block, orbit, tally);
    finishes = last || suspendLaps(block, orbit, tally, opensSum);
    if (finishes) runTail(block, orbit, tally);
  } else if (first || opensSum) {
    finishes = last || suspendLaps(block, orbit, tally, opensSum);
  }
  if (finishes && anyOf(isLess(tally->fate, FATE_UNWANTED))) {
    storeOutcome(block, tally, finishedExponent(block, tally));
  }
}
