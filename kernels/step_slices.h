// Takes a block of pixels through one slice of their iterations, a step at a time. A slice may end at any
// step, however much a step costs. A form defines Orbit, startOrbit, resumeOrbit, suspendOrbit,
// firstMantissa, openSegment, takeStep, runSteps, endChunk, closeSegment and finishedExponent.

#include "kernels/walk.h"

// From `place` in the pattern. Only the `running` lanes need their products.
PROTOTYPE(void runSteps(INOUT(Block) block, INOUT(Orbit) orbit, Mask running, int place, int steps,
                        bool summed));

FN void runEachStep(INOUT(Block) block, INOUT(Orbit) orbit, int letter, int steps, bool summed) {
  for (; steps > 0; steps -= LAUNCH.chunk) {
    for (int left = steps < LAUNCH.chunk ? steps : LAUNCH.chunk; left > 0; --left) {
      takeStep(block, orbit, summedEntry(block, letter), summed);
      letter = letter + 1 == LAUNCH.period ? 0 : letter + 1;
    }
    endChunk(block, orbit, summed);
  }
}

FN void tallySegment(INOUT(Block) block, INOUT(Tally) tally, INOUT(Walk) walk, Segment segment) {
  if (walk->summed) addSegment(block, tally, segment.mantissa, segment.exponent, walk->laps);
  Mask alive = isEqual(segment.fate, FATE_RUNNING);
  Mask ended =
      both(isRunning(tally), either(opposite(alive), both(segment.repeated, everyLane(walk->mayCycle))));
  if (!anyOf(ended)) return;
  endOrbits(tally, ended, pick(alive, FATE_CYCLED, segment.fate), segment.mantissa, segment.exponent,
            repeatsOf(walk));
}

FN void runSlice(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  LOCAL(Walk, walk);
  startWalk(block, walk);
  while (walkOn(block, walk, tally)) {
    if (walk->at == walk->from) openSegment(block, orbit);
    int letter = walk->at == walk->from ? 0 : (walk->at - walk->from) % LAUNCH.period;
    runSteps(block, orbit, isRunning(tally), letter, walk->stop - walk->at, walk->summed);
    if (walk->stop < walk->to) break;
    tallySegment(block, tally, walk,
                 closeSegment(block, orbit, isRunning(tally), walk->summed, walk->to - walk->from,
                              allSteps(block) - walk->to));
  }
}

FN void advanceBlock(INOUT(Block) block) {
  LOCAL(Orbit, orbit);
  LOCAL(Tally, tally);
  bool first = LAUNCH.firstStep == 0;
  bool last = LAUNCH.endStep == allSteps(block);
  if (!openTally(block, tally, first ? firstMantissa(block) : NUMBER(1.0), first, last)) return;
  if (first) {
    startOrbit(block, orbit);
  } else {
    resumeOrbit(block, orbit);
  }
  runSlice(block, orbit, tally);
  if (last) {
    storeOutcome(block, tally, finishedExponent(block, orbit, tally));
  } else {
    suspendTally(block, tally);
    suspendOrbit(block, orbit);
  }
}
