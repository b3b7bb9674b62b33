// Takes a block of pixels through one slice of their iterations, a step at a time. A slice may end at any
// step, however much a step costs. A form defines Orbit, startOrbit, resumeOrbit, suspendOrbit,
// firstMantissa, openSegment, takeStep, warmupIsCheaper, endChunk, closeSegment and finishedExponent.

// The head counts as the end of lap -1, and the tail as the start of the lap after the last.
FN int stepAtLap(INOUT(Block) block, int lap) { return LAUNCH.head + lap * LAUNCH.lap; }

// A lap at which a segment begins, no later than the step and not long before.
FN int segmentBefore(INOUT(Block) block, int at) {
  if (at < LAUNCH.head) return -1;
  int lap = (at - LAUNCH.head) / LAUNCH.lap;
  int start = lap < LAUNCH.warmupLaps ? 0 : LAUNCH.warmupLaps;
  int end = LAUNCH.warmupLaps + (lap < LAUNCH.warmupLaps ? 0 : LAUNCH.summedLaps);
  lap = end - (end - lap + LAUNCH.mostLaps - 1) / LAUNCH.mostLaps * LAUNCH.mostLaps;
  return lap < start ? start : lap;
}

FN void runSteps(INOUT(Block) block, INOUT(Orbit) orbit, int letter, int steps, bool summed) {
  for (; steps > 0; steps -= LAUNCH.chunk) {
    for (int left = steps < LAUNCH.chunk ? steps : LAUNCH.chunk; left > 0; --left) {
      takeStep(block, orbit, summedEntry(block, letter), summed);
      letter = letter + 1 == LAUNCH.period ? 0 : letter + 1;
    }
    endChunk(block, orbit, summed);
  }
}

// If `mayCycle`, an orbit that has repeated the segment goes on to do so for the `lapsLeft` of its phase.
FN void tallySegment(INOUT(Block) block, INOUT(Tally) tally, Segment segment, bool summed, bool mayCycle,
                     int laps, int lapsLeft) {
  if (summed) addSegment(block, tally, segment.mantissa, segment.exponent, laps);
  Mask alive = isEqual(segment.fate, FATE_RUNNING);
  Mask ended = both(isRunning(tally), either(opposite(alive), both(segment.repeated, everyLane(mayCycle))));
  if (!anyOf(ended)) return;
  endOrbits(tally, ended, pick(alive, FATE_CYCLED, segment.fate), segment.mantissa, segment.exponent,
            summed && mayCycle ? lapsLeft / laps : 0);
}

FN void runSlice(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally, int iterations) {
  int total = LAUNCH.warmupLaps + LAUNCH.summedLaps;
  int at = LAUNCH.firstStep;
  for (int done = at == 0 ? -1 : segmentBefore(block, at); at < LAUNCH.endStep;) {
    bool summed = done >= LAUNCH.warmupLaps;
    int phaseEnd = summed ? total : LAUNCH.warmupLaps;
    bool whole = done >= 0 && done < total;
    int laps = whole ? segmentLaps(block, done, phaseEnd - done) : 1;
    int from = stepAtLap(block, done);
    int to = done == total ? iterations : stepAtLap(block, done + laps);
    if (at == from && (done == LAUNCH.warmupLaps || done == total)) wakeCycled(tally);
    if (!anyOf(isRunning(tally))) {
      if (done == total) break;
      done = phaseEnd;
      at = at < stepAtLap(block, done) ? stepAtLap(block, done) : at;
      continue;
    }
    done += laps;
    if (to <= at) continue;

    if (at == from) openSegment(block, orbit);
    int letter = at == from ? 0 : (at - from) % LAUNCH.period;
    int steps = (to < LAUNCH.endStep ? to : LAUNCH.endStep) - at;
    if (summed || !warmupIsCheaper()) {
      runSteps(block, orbit, letter, steps, summed || warmupIsCheaper());
    } else {
      runSteps(block, orbit, letter, steps, false);
    }
    at += steps;
    if (at < to) break;
    Segment segment = closeSegment(block, orbit, isRunning(tally), summed, to - from, iterations - to);
    tallySegment(block, tally, segment, summed, whole && revealsCycles(block, laps) && done < phaseEnd, laps,
                 phaseEnd - done);
  }
}

FN void advanceBlock(INOUT(Block) block) {
  LOCAL(Orbit, orbit);
  LOCAL(Tally, tally);
  int iterations = stepAtLap(block, LAUNCH.warmupLaps + LAUNCH.summedLaps) + LAUNCH.tail;
  bool first = LAUNCH.firstStep == 0;
  bool last = LAUNCH.endStep == iterations;
  if (first) {
    startTally(block, tally, firstMantissa(block));
  } else {
    resumeTally(block, tally);
  }
  if (!anyOf(isLess(tally->fate, FATE_UNWANTED))) {
    if (first && !last) suspendTally(block, tally);
    return;
  }

  if (first) {
    startOrbit(block, orbit);
  } else {
    resumeOrbit(block, orbit);
  }
  runSlice(block, orbit, tally, iterations);
  if (last) {
    storeOutcome(block, tally, finishedExponent(block, orbit, tally));
  } else {
    suspendTally(block, tally);
    suspendOrbit(block, orbit);
  }
}
