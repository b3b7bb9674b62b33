// Runs an orbit through laps of its pattern, whole or in part.

// Beside so many coefficients, NVIDIA's compiler must be kept from loading far ahead, or it takes every
// register that a thread can have and leaves too few threads. With more, it needs them all in any case.
#define CROWDED (UNROLLED && FIXED_PERIOD > 52 && FIXED_PERIOD <= 72)

// The test never ends a batch, but no load is moved ahead of it.
FN void storeBatch(INOUT(Block) block, int from, int to) {
  if (from != 0 && from >= LAUNCH.period) return;
  UNROLL for (int letter = 0; letter < FIXED_PERIOD; ++letter) {
    if (letter >= from && letter < to) COEFFICIENTS[letter] = tableValue(block, letter);
  }
}

FN void storeCoefficients(INOUT(Block) block) {
  if (CROWDED) {
    // Each batch's factors fit in the registers that are still empty.
    storeBatch(block, 0, FIXED_PERIOD / 2);
    storeBatch(block, FIXED_PERIOD / 2, FIXED_PERIOD * 3 / 4);
    storeBatch(block, FIXED_PERIOD * 3 / 4, FIXED_PERIOD * 7 / 8);
    storeBatch(block, FIXED_PERIOD * 7 / 8, FIXED_PERIOD);
  } else if (UNROLLED) {
    storeBatch(block, 0, FIXED_PERIOD);
  } else if (STORED) {
    for (int letter = 0; letter < PERIOD; ++letter) COEFFICIENTS[letter] = tableValue(block, letter);
  }
}

// Runs steps `from` to `to` one by one, and renormalises after each `chunk` of them. An unrolled kernel
// cannot index its registers, so it reads the tables again. A loop that never `wraps` to the pattern's first
// letter loads well ahead.
FN void runLooped(INOUT(Block) block, INOUT(Orbit) orbit, int from, int to, int chunk, bool summed,
                  bool wraps) {
  int letter = wraps ? from % PERIOD : from;
  for (int start = from; start < to; start += chunk) {
    int steps = chunk < to - start ? chunk : to - start;
    if (CROWDED && chunk != 1) {
      ROLLED for (int pairs = steps / 2; pairs > 0; --pairs, letter += 2) {
        takeStep(orbit, tableValue(block, letter), summed);
        takeStep(orbit, tableValue(block, letter + 1), summed);
      }
      steps &= 1;
    }
    for (int count = 0; count < steps; ++count) {
      Real coefficient = STORED && !UNROLLED ? COEFFICIENTS[letter] : tableValue(block, letter);
      takeStep(orbit, coefficient, summed);
      letter = wraps && letter + 1 == PERIOD ? 0 : letter + 1;
    }
    if (summed) renormalise(block, REF(orbit->product));
  }
}

// Up to this length, an f32 pattern beside a superstable orbit underflows a chunk often enough to repay the
// code that renormalises each of its steps from registers.
#define LONGEST_OFTEN_MENDED 6

// Runs steps that begin or end a lap, with whole patterns from registers where there are any. `chunk` is 1,
// or no less than a lap of several patterns.
FN void runSteps(INOUT(Block) block, INOUT(Orbit) orbit, int from, int to, int chunk, bool summed) {
  bool wraps = STORED && (!UNROLLED || FIXED_LAP > FIXED_PERIOD);
  if (!UNROLLED || !wraps || (chunk == 1 && (WIDE != 0 || FIXED_PERIOD > LONGEST_OFTEN_MENDED))) {
    runLooped(block, orbit, from, to, chunk, summed, wraps);
    return;
  }
  int leading = (FIXED_LAP - from) % FIXED_PERIOD;
  int trailing = to % FIXED_PERIOD;
  runLooped(block, orbit, FIXED_PERIOD - leading, FIXED_PERIOD, chunk, summed, false);
  for (int left = to - from; left >= FIXED_PERIOD; left -= FIXED_PERIOD) {
    UNROLL for (int at = 0; at < FIXED_PERIOD; ++at) {
      takeStep(orbit, COEFFICIENTS[at], summed);
      if (summed && chunk == 1) renormalise(block, REF(orbit->product));
    }
  }
  runLooped(block, orbit, 0, trailing, chunk, summed, false);
  if (summed && trailing == 0) renormalise(block, REF(orbit->product));
}

FN void runLaps(INOUT(Block) block, INOUT(Orbit) orbit, int laps, bool summed) {
  for (int lap = 0; lap < laps; ++lap) {
    if (UNROLLED) {
      // NVIDIA's Vulkan driver keeps the coefficients in registers only if the loop is as plain as this one:
      // a constant for its bound, and its counter for the index. Renormalising ahead of a chunk, not behind
      // it, lets the orbit run on while the product catches up.
      UNROLL for (int at = 0; at < FIXED_LAP; ++at) {
        if (summed && at % FIXED_CHUNK == 0)
          renormaliseFrom(block, REF(orbit->product), productMagnitude(orbit));
        takeStep(orbit, COEFFICIENTS[at % FIXED_PERIOD], summed);
      }
    } else {
      runSteps(block, orbit, 0, LAP, CHUNK, summed);
    }
  }
  if (UNROLLED && summed) renormalise(block, REF(orbit->product));
}
