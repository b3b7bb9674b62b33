// Takes a block of pixels through one slice of a system's iterations. The mathematics is all in the system's
// code, whose parts and registers kernels/operations.h lists. A form defines keptRegisters, setRegister,
// registerValue and runPart.

// A segment's steps from `at`, of which `end` ends the run.
STRUCT(Run) {
  int at;
  int end;
  int letter;
  int untilFlush;
  bool closes;  // the segment ends with the run
};

// NVIDIA's Vulkan driver keeps f64 registers out of memory only if their loops' bounds are plain numbers,
// which the host defines for a printed system.
#ifndef KEPT_REGISTERS
PROTOTYPE(int keptRegisters(INOUT(Block) block));
#define FIRST_KEPT firstState
#define KEPT_REGISTERS keptRegisters(block)
#endif
PROTOTYPE(void setRegister(INOUT(Block) block, int index, Real value));
PROTOTYPE(Real registerValue(INOUT(Block) block, int index));
// A step is repeated over the run, with its flush when that is due. Any other part runs once.
PROTOTYPE(void runPart(INOUT(Block) block, int part, INOUT(Run) run));

// In the tables, of the step at the run's front, which then moves on.
FN int takePlace(INOUT(Block) block, INOUT(Run) run) {
  int letter = LAUNCH.forcing == FORCING_CYCLIC
                   ? run->letter
                   : forcedLetter(LAUNCH.forcing, LAUNCH.seed, LAUNCH.period, run->at);
  run->letter = run->letter + 1 == LAUNCH.period ? 0 : run->letter + 1;
  run->at += 1;
  return letter;
}

FN Real takeRate(INOUT(Block) block, INOUT(Run) run) { return summedEntry(block, takePlace(block, run)); }

// Counts steps towards a flush, and says whether one is due after them.
FN bool flushesAfter(INOUT(Block) block, INOUT(Run) run, int steps) {
  run->untilFlush -= steps;
  if (run->untilFlush > 0 && !(run->closes && run->at == run->end)) return false;
  run->untilFlush = LAUNCH.chunk;
  return true;
}

FN void planRun(INOUT(Block) block, INOUT(Run) run, INOUT(Walk) walk) {
  int offset = walk->at - walk->from;
  run->at = walk->at;
  run->end = walk->stop;
  run->letter = offset == 0 ? 0 : offset % LAUNCH.period;
  run->untilFlush = offset == 0 ? LAUNCH.chunk : LAUNCH.chunk - offset % LAUNCH.chunk;
  run->closes = walk->stop == walk->to;
}

FN void takeFates(INOUT(Block) block, INOUT(Tally) tally, bool mayCycle) {
  Real verdict = registerValue(block, FATE_REGISTER);
  Mask cycled = both(isLess(NUMBER(0.0), registerValue(block, RESULT_REGISTER)), everyLane(mayCycle));
  Real fate = pick(isEqual(verdict, NUMBER(1.0)), FATE_ESCAPED, FATE_REFUSED);
  fate = pick(isEqual(verdict, NUMBER(0.0)), pick(cycled, FATE_CYCLED, FATE_RUNNING), fate);
  tally->fate = pick(isRunning(tally), fate, tally->fate);
}

// One call of runPart serves every part, so that a driver compiles an interpreter once.
FN void runParts(INOUT(Block) block, INOUT(Tally) tally, bool first, bool last) {
  LOCAL(Walk, walk);
  LOCAL(Run, run);
  startWalk(block, walk);
  run->at = 0;
  run->end = run->untilFlush = 1;
  run->letter = (LAUNCH.lap - LAUNCH.head) % LAUNCH.period;
  run->closes = false;
  int part = PARTS;
  if (first) {
    part = PART_START;
    setRegister(block, RATE_REGISTER, takeRate(block, run));
    setRegister(block, UP_REGISTER, summedEntry(block, PERIOD + ENTRY_UP));
    setRegister(block, ACROSS_REGISTER, summedEntry(block, PERIOD + ENTRY_ACROSS));
    setRegister(block, DEPTH_REGISTER, summedEntry(block, PERIOD + ENTRY_DEPTH));
  }
  ROLLED while (true) {
    if (part == PARTS) {
      bool more = walkOn(block, walk, tally);
      if (!more && !last) break;
      part = more ? (walk->summed ? PART_STEP : PART_WARM_STEP) : PART_FINISH;
      if (more) planRun(block, run, walk);
      if (!more) setRegister(block, STEPS_REGISTER, WHOLE(LAUNCH.summedLaps * LAUNCH.lap + LAUNCH.tail));
    }
    runPart(block, part, run);
    if (part == PART_FINISH) break;
    if (part == PART_CLOSE || part == PART_WARM_CLOSE) takeFates(block, tally, walk->mayCycle);
    bool closes = (part == PART_STEP || part == PART_WARM_STEP) && run->closes;
    part = closes ? (walk->summed ? PART_CLOSE : PART_WARM_CLOSE) : PARTS;
    if (!closes) continue;
    setRegister(block, RUNNING_REGISTER, pick(isRunning(tally), NUMBER(1.0), NUMBER(0.0)));
    setRegister(block, REPEATS_REGISTER, WHOLE(repeatsOf(walk)));
    setRegister(block, STEPS_REGISTER, WHOLE(walk->to - walk->from));
  }
}

FN void advanceSystem(INOUT(Block) block, int firstState) {
  LOCAL(Tally, tally);
  bool first = LAUNCH.firstStep == 0;
  bool last = LAUNCH.endStep == allSteps(block);
  if (!openTally(block, tally, NUMBER(1.0), first, last)) return;
  if (!first) {
    UNROLL for (int index = FIRST_KEPT; index < KEPT_REGISTERS; ++index) {
      REGISTER(index) = loadState(block, TALLY_WORDS + index - firstState);
    }
  }
  runParts(block, tally, first, last);
  if (last) {
    storeOutcome(block, tally, withInfinities(tally, registerValue(block, RESULT_REGISTER)));
    return;
  }
  suspendTally(block, tally);
  UNROLL for (int index = FIRST_KEPT; index < KEPT_REGISTERS; ++index) {
    storeState(block, TALLY_WORDS + index - firstState, REGISTER(index));
  }
}
