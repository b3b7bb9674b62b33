// Takes a block of pixels through one slice of their iterations. Segments fall on steps that the job alone
// fixes, so a pixel's exponent does not depend on its block, its tile or its slices.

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

FN void runWarmup(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  int total = LAUNCH.warmupLaps;
  int end = LAUNCH.endLap < total ? LAUNCH.endLap : total;
  for (int done = LAUNCH.firstLap; done < end;) {
    int laps = segmentLaps(REF(block), done, total - done);
    Real before = orbit.z;
    runLaps(REF(block), REF(orbit), laps, false);
    done += laps;
    Mask moved = both(isRunning(REF(tally)), opposite(sameBits(orbit.z, before)));
    if (revealsCycles(REF(block), laps) && !anyOf(moved)) break;
  }
  // Only here is it certain that a value which is not finite came before the last iteration.
  if (FORM == FORM_PLAIN && LAUNCH.firstLap <= total) {
    Mask escaped = both(isRunning(REF(tally)), opposite(isFiniteReal(orbit.z)));
    tally.fate = pick(escaped, FATE_ESCAPED, tally.fate);
  }
}

// Beside a superstable orbit the product can underflow within a chunk. The segment, `laps` laps
// of `steps` steps from `before`, is then run again, renormalising at every step. Scaling by powers of two is
// exact, so that changes no bit of the block's other pixels. `steps` must not be a constant, or NVIDIA's
// compiler unrolls this too and keeps a second copy of the coefficients in registers.
FN void mendUnderflow(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally, Real before, int laps,
                      int steps) {
  if (CAREFUL || !anyOf(both(isRunning(REF(tally)), isBelow(orbit.least, SAFE_MAGNITUDE)))) return;
  Int most = orbit.most;
  orbit.z = before;
  openSegment(REF(block), REF(orbit));
  orbit.most = most;
  for (int lap = 0; lap < laps; ++lap) runSteps(REF(block), REF(orbit), 0, steps, 1, true);
}

FN void runSummedLaps(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  int total = LAUNCH.warmupLaps + LAUNCH.summedLaps;
  int done = LAUNCH.firstLap > LAUNCH.warmupLaps ? LAUNCH.firstLap : LAUNCH.warmupLaps;
  while (done < LAUNCH.endLap && anyOf(isRunning(REF(tally)))) {
    int laps = segmentLaps(REF(block), done, total - done);
    Real before = orbit.z;
    openSegment(REF(block), REF(orbit));
    runLaps(REF(block), REF(orbit), laps, true);
    mendUnderflow(REF(block), REF(orbit), REF(tally), before, laps, LAUNCH.lap);
    done += laps;
    Mask cycled = both(sameBits(orbit.z, before), everyLane(revealsCycles(REF(block), laps) && done < total));
    closeSegment(REF(block), REF(orbit), REF(tally), cycled, laps, total - done,
                 done == total && LAUNCH.tail == 0);
  }
}

// A lane that cycled is where it would have been after the last lap, so it takes the tail like any other.
FN void runTail(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  tally.fate = pick(isEqual(tally.fate, FATE_CYCLED), FATE_RUNNING, tally.fate);
  if (LAUNCH.tail == 0) return;
  Real before = orbit.z;
  openSegment(REF(block), REF(orbit));
  runSteps(REF(block), REF(orbit), 0, LAUNCH.tail, CHUNK, true);
  mendUnderflow(REF(block), REF(orbit), REF(tally), before, 1, LAUNCH.tail);
  closeSegment(REF(block), REF(orbit), REF(tally), everyLane(false), 1, 0, true);
}

FN void startOrbit(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  orbit.z = tableValue(REF(block), PERIOD + ENTRY_START);
  tally.mantissa = FORM == FORM_FAST ? tableValue(REF(block), PERIOD + ENTRY_SCALE) : NUMBER(1.0);
  tally.coarse = NUMBER(0.0);
  tally.fine = NUMBER(0.0);
  tally.repeated = NUMBER(0.0);
  tally.fate = pick(isEqual(tally.mantissa, NUMBER(0.0)), FATE_REFUSED, FATE_RUNNING);
  if (FORM != FORM_FAST && LAUNCH.retry != 0) {
    tally.fate =
        pick(isEqual(loadExponents(REF(block)), NUMBER(REFUSED_EXPONENT)), FATE_RUNNING, FATE_UNWANTED);
  }
}

FN void resumeOrbit(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  orbit.z = loadState(REF(block), 0);
  tally.mantissa = loadState(REF(block), 1);
  tally.coarse = loadState(REF(block), 2);
  tally.fine = loadState(REF(block), 3);
  tally.repeated = loadState(REF(block), 4);
  tally.fate = loadState(REF(block), 5);
}

FN void suspendOrbit(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  storeState(REF(block), 0, orbit.z);
  storeState(REF(block), 1, tally.mantissa);
  storeState(REF(block), 2, tally.coarse);
  storeState(REF(block), 3, tally.fine);
  storeState(REF(block), 4, tally.repeated);
  storeState(REF(block), 5, tally.fate);
}

FN void finishOrbit(INOUT(Block) block, INOUT(Tally) tally) {
  Real exponent = finishedExponent(REF(block), REF(tally));
  if (FORM != FORM_FAST && LAUNCH.retry != 0) {
    exponent = pick(isEqual(tally.fate, FATE_UNWANTED), loadExponents(REF(block)), exponent);
  }
  storeExponents(REF(block), exponent);
  if (anyOf(isEqual(tally.fate, FATE_REFUSED))) reportRefusal(REF(block));
}

FN void advanceBlock(INOUT(Block) block) {
  LOCAL(Orbit, orbit);
  LOCAL(Tally, tally);
  bool first = LAUNCH.firstLap == 0;
  bool last = LAUNCH.endLap == LAUNCH.warmupLaps + LAUNCH.summedLaps;
  if (first) {
    startOrbit(REF(block), REF(orbit), REF(tally));
  } else {
    resumeOrbit(REF(block), REF(orbit), REF(tally));
  }

  if (anyOf(isLess(tally.fate, last ? FATE_SUPERSTABLE : FATE_CYCLED))) {
    storeCoefficients(REF(block));
    if (first && LAUNCH.head != 0) runSteps(REF(block), REF(orbit), LAP - LAUNCH.head, LAP, LAP, false);
    runWarmup(REF(block), REF(orbit), REF(tally));
    runSummedLaps(REF(block), REF(orbit), REF(tally));
    if (last) runTail(REF(block), REF(orbit), REF(tally));
  } else if (!first && !last) {
    return;
  }

  if (!last) {
    suspendOrbit(REF(block), REF(orbit), REF(tally));
  } else if (anyOf(isLess(tally.fate, FATE_UNWANTED))) {
    finishOrbit(REF(block), REF(tally));
  }
}
