// Runs an orbit through laps of its pattern, whole or in part.

// Runs steps `from` to `to` one by one, and renormalises after each `chunk` of them. An unrolled kernel
// cannot index its registers, so it reads the tables again. A loop that never `wraps` to the pattern's first
// letter loads well ahead.
FN void runLooped(INOUT(Block) block, INOUT(Orbit) orbit, int from, int to, int chunk, bool summed,
                  bool wraps) {
  int letter = wraps ? from % PERIOD : from;
  for (int start = from; start < to; start += chunk) {
    int steps = chunk < to - start ? chunk : to - start;
    for (int count = 0; count < steps; ++count) {
      Real coefficient = STORED && !UNROLLED ? COEFFICIENTS[letter] : tableValue(REF(block), letter);
      takeStep(REF(block), REF(orbit), coefficient, summed);
      letter = wraps && letter + 1 == PERIOD ? 0 : letter + 1;
    }
    if (summed) renormalise(REF(block), REF(orbit));
  }
}

// Up to this length, an f32 pattern beside a superstable orbit underflows a chunk often enough to repay the
// code that renormalises each of its steps from registers.
#define LONGEST_OFTEN_MENDED 6

// Runs steps that begin or end a lap, with whole patterns from registers where there are any. `chunk` is 1,
// or no less than a lap of several patterns.
FN void runSteps(INOUT(Block) block, INOUT(Orbit) orbit, int from, int to, int chunk, bool summed) {
  bool wraps = (STORED || CAREFUL) && (!UNROLLED || FIXED_LAP > FIXED_PERIOD);
  if (!UNROLLED || !wraps || (chunk == 1 && (WIDE != 0 || FIXED_PERIOD > LONGEST_OFTEN_MENDED))) {
    runLooped(REF(block), REF(orbit), from, to, chunk, summed, wraps);
    return;
  }
  int leading = (FIXED_LAP - from) % FIXED_PERIOD;
  int trailing = to % FIXED_PERIOD;
  runLooped(REF(block), REF(orbit), FIXED_PERIOD - leading, FIXED_PERIOD, chunk, summed, false);
  for (int left = to - from; left >= FIXED_PERIOD; left -= FIXED_PERIOD) {
    UNROLL for (int at = 0; at < FIXED_PERIOD; ++at) {
      takeStep(REF(block), REF(orbit), COEFFICIENTS[at], summed);
      if (summed && chunk == 1) renormalise(REF(block), REF(orbit));
    }
  }
  runLooped(REF(block), REF(orbit), 0, trailing, chunk, summed, false);
  if (summed && trailing == 0) renormalise(REF(block), REF(orbit));
}

FN void runLaps(INOUT(Block) block, INOUT(Orbit) orbit, int laps, bool summed) {
  for (int lap = 0; lap < laps; ++lap) {
    if (UNROLLED) {
      // NVIDIA's Vulkan driver keeps the coefficients in registers only if the loop is as plain as this one:
      // a constant for its bound, and its counter for the index. Renormalising ahead of a chunk, not behind
      // it, lets the orbit run on while the product catches up.
      UNROLL for (int at = 0; at < FIXED_LAP; ++at) {
        if (summed && at % FIXED_CHUNK == 0) renormalise(REF(block), REF(orbit));
        takeStep(REF(block), REF(orbit), COEFFICIENTS[at % FIXED_PERIOD], summed);
      }
    } else {
      runSteps(REF(block), REF(orbit), 0, LAP, CHUNK, summed);
    }
  }
  if (UNROLLED && summed) renormalise(REF(block), REF(orbit));
}
