// Adds up an orbit's segments, and holds what became of it.

#define FATE_RUNNING NUMBER(0.0)
#define FATE_CYCLED NUMBER(1.0)       // the orbit repeats, and its remaining whole laps are in the tally
#define FATE_SUPERSTABLE NUMBER(2.0)  // a slope was zero
#define FATE_COLLAPSED NUMBER(3.0)    // the orbit and its slope have underflowed, long before the end
#define FATE_ESCAPED NUMBER(4.0)
#define FATE_REFUSED NUMBER(5.0)   // this form cannot get the pixel right, and the next one takes it
#define FATE_UNWANTED NUMBER(6.0)  // an earlier form got it right

// The logarithm so far is coarse + fine + log2(mantissa) + repeated.
STRUCT(Tally) {
  Real mantissa;
  Real coarse;  // two whole numbers, since an f32 alone would stop counting at 2^24
  Real fine;
  Real repeated;
  Real fate;
};

#define TALLY_WORDS 5

// What a segment has shown. Its slopes multiply to mantissa * 2^exponent.
STRUCT(Segment) {
  Real mantissa;
  Real exponent;
  Mask repeated;  // every later segment of its length would have the same slopes
  Real fate;
};

// Adding and subtracting 1.5 * 2^43 rounds an f32 to a multiple of 2^20.
#define COARSE_ROUNDER NUMBER(13194139533312.0)

FN Mask isRunning(INOUT(Tally) tally) { return isEqual(tally->fate, FATE_RUNNING); }

// A `mantissa` of 0 refuses the pixel.
FN void startTally(INOUT(Block) block, INOUT(Tally) tally, Real mantissa) {
  tally->mantissa = mantissa;
  tally->coarse = NUMBER(0.0);
  tally->fine = NUMBER(0.0);
  tally->repeated = NUMBER(0.0);
  tally->fate = pick(isEqual(mantissa, NUMBER(0.0)), FATE_REFUSED, FATE_RUNNING);
  if (LAUNCH.retry != 0) {
    tally->fate = pick(isEqual(loadExponents(block), NUMBER(REFUSED_EXPONENT)), tally->fate, FATE_UNWANTED);
  }
}

FN void resumeTally(INOUT(Block) block, INOUT(Tally) tally) {
  tally->mantissa = loadState(block, 0);
  tally->coarse = loadState(block, 1);
  tally->fine = loadState(block, 2);
  tally->repeated = loadState(block, 3);
  tally->fate = loadState(block, FATE_WORD);
}

FN void suspendTally(INOUT(Block) block, INOUT(Tally) tally) {
  storeState(block, 0, tally->mantissa);
  storeState(block, 1, tally->coarse);
  storeState(block, 2, tally->fine);
  storeState(block, 3, tally->repeated);
  storeState(block, FATE_WORD, tally->fate);
  if (LAUNCH.cycleExit != 0 && anyOf(isRunning(tally))) reportRunning(block);
}

// Moves whole bits from the mantissa to `fine`, and on to `coarse`. It is exact.
FN void carryOver(INOUT(Tally) tally) {
  tally->fine = tally->fine + exponentOf(tally->mantissa);
  tally->mantissa = mantissaOf(tally->mantissa);
  if (WIDE == 0) {
    Real rounded = (tally->fine + COARSE_ROUNDER) - COARSE_ROUNDER;
    tally->coarse = tally->coarse + rounded;
    tally->fine = tally->fine - rounded;
  }
}

FN void addSegment(INOUT(Block) block, INOUT(Tally) tally, Real mantissa, Real exponent, int laps) {
  Mask running = isRunning(tally);
  tally->mantissa = tally->mantissa * pick(running, mantissa, NUMBER(1.0));
  tally->fine = tally->fine + pick(running, exponent, NUMBER(0.0));
  // Shorter segments number a few dozen at most, and each at most doubles the mantissa.
  if (laps == LAUNCH.mostLaps) carryOver(tally);
}

// Gives the lanes in `ended` their fate, and adds that segment to them `repeats` more times.
FN void endOrbits(INOUT(Tally) tally, Mask ended, Real fate, Real mantissa, Real exponent, int repeats) {
  tally->fate = pick(ended, fate, tally->fate);
  // The whole bits go with the other whole bits, where they are exact.
  Real times = pick(ended, WHOLE(repeats), NUMBER(0.0));
  tally->coarse = tally->coarse + times * exponent;
  tally->repeated = tally->repeated + times * log2OfMantissa(mantissa);
}

// A lane that cycled is where it would have been after the phase's last lap, so it goes on like any other.
FN void wakeCycled(INOUT(Tally) tally) {
  tally->fate = pick(isEqual(tally->fate, FATE_CYCLED), FATE_RUNNING, tally->fate);
}

FN Real meanLogarithm(INOUT(Block) block, INOUT(Tally) tally) {
  carryOver(tally);
  Real sum = (tally->coarse + tally->fine) + (tally->repeated + log2OfMantissa(tally->mantissa));
  return sum * splat(scalarEntry(block, SCALAR_PER_STEP));
}

FN Real withInfinities(INOUT(Tally) tally, Real exponent) {
  exponent = pick(isEqual(tally->fate, FATE_ESCAPED), infinity(), exponent);
  return pick(isEqual(tally->fate, FATE_SUPERSTABLE), -infinity(), exponent);
}

FN void storeOutcome(INOUT(Block) block, INOUT(Tally) tally, Real exponent) {
  Mask refused = isEqual(tally->fate, FATE_REFUSED);
  exponent = pick(refused, NUMBER(REFUSED_EXPONENT), exponent);
  if (LAUNCH.retry != 0) exponent = pick(isEqual(tally->fate, FATE_UNWANTED), loadExponents(block), exponent);
  storeExponents(block, exponent);
  if (anyOf(refused)) reportRefusal(block);
}
