// Adds up an orbit's segments, and decides when a pixel needs no more of them.

#define FATE_RUNNING NUMBER(0.0)
#define FATE_CYCLED NUMBER(1.0)       // the orbit repeats, and its remaining whole laps are in the tally
#define FATE_SUPERSTABLE NUMBER(2.0)  // a slope was zero
#define FATE_ESCAPED NUMBER(3.0)
#define FATE_REFUSED NUMBER(4.0)
#define FATE_UNWANTED NUMBER(5.0)  // an earlier form got this pixel right

// The logarithm so far is coarse + fine + log2(mantissa) + repeated.
STRUCT(Tally) {
  Real mantissa;
  Real coarse;  // two whole numbers, since an f32 alone would stop counting at 2^24
  Real fine;
  Real repeated;
  Real fate;
};

// Adding and subtracting 1.5 * 2^43 rounds an f32 to a multiple of 2^20.
#define COARSE_ROUNDER NUMBER(13194139533312.0)

FN Mask isRunning(INOUT(Tally) tally) { return isEqual(tally.fate, FATE_RUNNING); }

// Moves whole bits from the mantissa to `fine`, and on to `coarse`. It is exact.
FN void carryOver(INOUT(Tally) tally) {
  tally.fine = tally.fine + (toReal(biasedExponentOf(tally.mantissa)) - splat(TO_SCALAR(EXPONENT_BIAS)));
  tally.mantissa = mantissaOf(tally.mantissa);
  if (WIDE == 0) {
    Real rounded = (tally.fine + COARSE_ROUNDER) - COARSE_ROUNDER;
    tally.coarse = tally.coarse + rounded;
    tally.fine = tally.fine - rounded;
  }
}

// Ends a segment of summed steps. A lane in `cycled` will repeat its `laps` for all of `lapsLeft`. `last`
// says that the segment ends the iterations, so the orbit's present value has no slope in the sum.
FN void closeSegment(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally, Mask cycled, int laps,
                     int lapsLeft, bool last) {
  Mask running = isRunning(REF(tally));
  Real mantissa = mantissaOf(orbit.product);
  Real exponent = toReal(orbit.exponents) - splat(TO_SCALAR(orbit.bias));

  tally.mantissa = tally.mantissa * pick(running, mantissa, NUMBER(1.0));
  tally.fine = tally.fine + pick(running, exponent, NUMBER(0.0));
  // Shorter segments number a few dozen at most, and each at most doubles the mantissa.
  if (laps == LAUNCH.mostLaps) carryOver(REF(tally));

  Mask underflowed = isBelow(orbit.least, SAFE_MAGNITUDE);
  Mask ended = either(cycled, underflowed);
  Mask overflowed = opposite(isBelow(orbit.most, INFINITE));
  if (FORM == FORM_PLAIN) overflowed = either(overflowed, opposite(isFiniteReal(orbit.z)));
  if (FORM != FORM_FAST) ended = either(ended, overflowed);
  ended = both(ended, running);
  if (!anyOf(ended)) return;

  Real fate = FATE_CYCLED;
  if (CAREFUL) {
    fate = pick(underflowed, FATE_SUPERSTABLE, pick(overflowed, FATE_ESCAPED, fate));
  } else {
    if (FORM == FORM_PLAIN) {
      // A product that is NaN may hide a zero slope, which would have come before the escape.
      Mask escaped = both(opposite(isFiniteReal(orbit.z)), isBelow(orbit.most, INFINITE + 1U));
      fate = pick(overflowed, pick(escaped, last ? FATE_REFUSED : FATE_ESCAPED, FATE_REFUSED), fate);
    }
    fate = pick(underflowed, FATE_REFUSED, fate);
  }
  tally.fate = pick(ended, fate, tally.fate);
  int repeats = lapsLeft / laps;
  // The whole bits go with the other whole bits, where they are exact.
  Real times = pick(ended, splat(TO_SCALAR(repeats)), NUMBER(0.0));
  tally.coarse = tally.coarse + times * exponent;
  tally.repeated = tally.repeated + times * log2OfMantissa(mantissa);
}

FN Real finishedExponent(INOUT(Block) block, INOUT(Tally) tally) {
  carryOver(REF(tally));
  Real sum = (tally.coarse + tally.fine) + (tally.repeated + log2OfMantissa(tally.mantissa));
  Real exponent = sum * splat(scalarEntry(REF(block), SCALAR_PER_STEP));
  if (!CAREFUL) exponent = exponent + NUMBER(1.0);
  if (FORM == FORM_PLAIN) {
    for (int letter = 0; letter < LETTERS; ++letter) {
      Scalar share = scalarEntry(REF(block), SCALAR_SHARES + letter);
      if (share == LITERAL(0.0)) continue;
      Real rate = tableValue(REF(block), PERIOD + ENTRY_RATES + letter);
      exponent = fma(splat(share), log2OfNormal(rate), exponent);
      Mask vanished = both(isRunning(REF(tally)), isBelow(magnitudeOf(rate), LEAST_NORMAL));
      tally.fate = pick(vanished, FATE_REFUSED, tally.fate);
    }
  }
  if (FORM != FORM_FAST) exponent = pick(isEqual(tally.fate, FATE_ESCAPED), infinity(), exponent);
  if (CAREFUL) return pick(isEqual(tally.fate, FATE_SUPERSTABLE), -infinity(), exponent);
  return pick(isEqual(tally.fate, FATE_REFUSED), NUMBER(REFUSED_EXPONENT), exponent);
}
