// Walks through the segments of a slice that may begin and end at any step.

STRUCT(Walk) {
  int done;  // laps, to the segment's end. The head is the end of lap -1, and the tail starts the lap after
             // the last.
  int laps;
  int lapsLeft;  // in the phase
  int from;      // the segment's steps
  int to;
  int at;  // those of them that are in the slice
  int stop;
  bool summed;
  bool mayCycle;  // an orbit that has repeated the segment goes on to do so for the rest of its phase
};

FN int stepAtLap(INOUT(Block) block, int lap) { return LAUNCH.head + lap * LAUNCH.lap; }

FN int allSteps(INOUT(Block) block) {
  return stepAtLap(block, LAUNCH.warmupLaps + LAUNCH.summedLaps) + LAUNCH.tail;
}

FN int repeatsOf(INOUT(Walk) walk) {
  return walk->summed && walk->mayCycle ? walk->lapsLeft / walk->laps : 0;
}

// From a lap at which a segment begins, no later than the slice and not long before.
FN void startWalk(INOUT(Block) block, INOUT(Walk) walk) {
  walk->at = walk->stop = walk->from = walk->to = LAUNCH.firstStep;
  walk->laps = walk->lapsLeft = 1;
  walk->summed = walk->mayCycle = false;
  walk->done = -1;
  if (LAUNCH.firstStep == 0 || LAUNCH.firstStep < LAUNCH.head) return;
  int lap = (LAUNCH.firstStep - LAUNCH.head) / LAUNCH.lap;
  int start = lap < LAUNCH.warmupLaps ? 0 : LAUNCH.warmupLaps;
  int end = LAUNCH.warmupLaps + (lap < LAUNCH.warmupLaps ? 0 : LAUNCH.summedLaps);
  lap = end - (end - lap + LAUNCH.mostLaps - 1) / LAUNCH.mostLaps * LAUNCH.mostLaps;
  walk->done = lap < start ? start : lap;
}

// Moves to the next steps that some lane needs. False at the slice's end.
FN bool walkOn(INOUT(Block) block, INOUT(Walk) walk, INOUT(Tally) tally) {
  int total = LAUNCH.warmupLaps + LAUNCH.summedLaps;
  int at = walk->stop;
  int done = walk->done;
  bool found = false;
  while (!found && at < LAUNCH.endStep) {
    walk->summed = done >= LAUNCH.warmupLaps;
    int phaseEnd = walk->summed ? total : LAUNCH.warmupLaps;
    bool whole = done >= 0 && done < total;
    walk->laps = whole ? segmentLaps(block, done, phaseEnd - done) : 1;
    walk->from = stepAtLap(block, done);
    walk->to = done == total ? allSteps(block) : stepAtLap(block, done + walk->laps);
    if (at == walk->from && (done == LAUNCH.warmupLaps || done == total)) wakeCycled(tally);
    if (anyOf(isRunning(tally))) {
      done += walk->laps;
      walk->lapsLeft = phaseEnd - done;
      walk->mayCycle = whole && revealsCycles(block, walk->laps) && done < phaseEnd;
      found = walk->to > at;
    } else {
      int skipped = done == total ? LAUNCH.endStep : stepAtLap(block, phaseEnd);
      at = at < skipped ? skipped : at;
      done = phaseEnd;
    }
  }
  walk->done = done;
  walk->at = at;
  walk->stop = walk->to < LAUNCH.endStep ? walk->to : LAUNCH.endStep;
  return found;
}

// Starts or resumes the tally. False if an earlier form has got the whole block right.
FN bool openTally(INOUT(Block) block, INOUT(Tally) tally, Real mantissa, bool first, bool last) {
  if (first) {
    startTally(block, tally, mantissa);
  } else {
    resumeTally(block, tally);
  }
  bool wanted = anyOf(isLess(tally->fate, FATE_UNWANTED));
  if (!wanted && first && !last) suspendTally(block, tally);
  return wanted;
}
