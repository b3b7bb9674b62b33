// A user's map. It takes a span of quick steps and renormalises once, and runs a span again if that could
// have changed a bit. The host defines mapStep and these: after this text for a driver, or in C++.

// clang-format off
#include "kernels/formula_orbit.h"
#include "kernels/step_slices.h"
#include "kernels/quick_step.h"
// clang-format on

// Works out the TERMS values that depend on the rate alone, from TERM(first) on.
PROTOTYPE(void storeTerms(INOUT(Block) block, Real rate, int first));
// Reads them from there, or from the COEFFICIENTS if they are `held`.
PROTOTYPE(void quickStep(INOUT(Block) block, INOUT(Quick) quick, int first, bool held, bool summed));
// False if the host has no loop of its own for these steps.
PROTOTYPE(bool ranOwnSteps(INOUT(Block) block, INOUT(Quick) quick, int place, int steps, bool summed));

// From 2^QUICK_BITS, a long span's slopes may average from -12 to +4 bits (f32: -3.6 to +1.6), and a short
// span's from -95 to +32 (f32: -14 to +6.6).
#define QUICK_BITS BY_PRECISION(768, 88)
#define LONG_SPAN BY_PRECISION(WIDE_SPAN, NARROW_SPAN)
#define SHORT_SPAN BY_PRECISION(8, 6)
// Every number from 2 up has this bit, and no other has. A finite product that keeps it has met no slope that
// underflow took more than a bit from.
#define FROM_TWO_BIT MAGNITUDE_OF(EXPONENT_BIAS + 1)

FN int lettersAt(INOUT(Block) block) { return TO_INT(scalarEntry(block, SCALAR_CODE)) - PERIOD; }

FN int firstTermOf(INOUT(Block) block, int letterAt) { return TERMS * TO_INT(scalarEntry(block, letterAt)); }

FN Real termAt(INOUT(Block) block, int index, bool held) { return held ? COEFFICIENTS[index] : TERM(index); }

FN Real orbitOf(INOUT(Quick) quick) { return quick->x; }

FN void runQuickSteps(INOUT(Block) block, INOUT(Quick) quick, int place, int steps, bool summed) {
  if (ranOwnSteps(block, quick, place, steps, summed)) return;
  int letters = lettersAt(block);
  ROLLED for (; steps > 0; --steps) {
    quickStep(block, quick, firstTermOf(block, letters + place), false, summed);
    place = place + 1 == PERIOD ? 0 : place + 1;
  }
}

// Takes as many whole laps as `steps` and a span have room for, and gives their steps.
FN int runQuickLaps(INOUT(Block) block, INOUT(Quick) quick, int steps, bool summed) {
  int most = summed ? LONG_SPAN : WIDE_SPAN;
  int span = 2 * FIXED_LAP > most ? FIXED_LAP : (steps < most ? steps : most) / FIXED_LAP * FIXED_LAP;
  ROLLED for (int left = span; left > 0; left -= FIXED_LAP) {
    UNROLL for (int at = 0; at < FIXED_LAP; ++at)
        quickStep(block, quick, at % FIXED_PERIOD * TERMS, true, summed);
  }
  return span;
}

// Whether a lane that still matters needs more care. One that has failed stays so, and one that has met a
// flat slope needs only its orbit, unless a slope fails.
FN bool needsCare(INOUT(Orbit) orbit, INOUT(Quick) quick, Mask running) {
  Mask failed = opposite(isFiniteReal(quick->product));
  Mask sunk = isBelow(quick->kept, FROM_TWO_BIT);
  if (!anyOf(either(failed, sunk))) return false;
  sunk = both(sunk, opposite(isBelow(orbit->product.least, LEAST_NORMAL)));
  return anyOf(both(either(failed, sunk), both(running, isFiniteReal(orbit->x))));
}

FN void keepQuick(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Quick) quick, bool summed) {
  orbit->x = quick->x;
  orbit->lowest = quick->lowest;
  if (!summed) return;
  orbit->product.exponents = orbit->product.exponents + exponentIn(magnitudeOf(quick->product));
  orbit->product.bias += EXPONENT_BIAS + QUICK_BITS;
  orbit->product.value = withMagnitude(quick->product, MAGNITUDE_OF(START_EXPONENT));
}

FN void runSpans(INOUT(Block) block, INOUT(Orbit) orbit, Mask running, int place, int steps, bool summed) {
  int wary = 0;  // steps to take in short spans
  ROLLED while (steps > 0) {
    LOCAL(Quick, quick);
    quick->x = orbit->x;
    quick->product = withMagnitude(orbit->product.value, MAGNITUDE_OF(EXPONENT_BIAS + QUICK_BITS));
    quick->lowest = orbit->lowest;
    quick->kept = splatMagnitude(FROM_TWO_BIT);
    int span = 0;
    if (UNROLLED && place == 0 && wary <= 0 && steps >= FIXED_LAP) {
      span = runQuickLaps(block, quick, steps, summed);
    } else {
      span = wary > 0 ? SHORT_SPAN : (summed ? LONG_SPAN : WIDE_SPAN);
      if (UNROLLED && place != 0 && PERIOD - place < span) span = PERIOD - place;
      span = steps < span ? steps : span;
      runQuickSteps(block, quick, place, span, summed);
    }
    if (!summed || !needsCare(orbit, quick, running)) {
      keepQuick(block, orbit, quick, summed);
    } else if (wary <= 0) {
      wary = 4 * LONG_SPAN;
      continue;
    } else {
      runEachStep(block, orbit, place, span, true);
    }
    place = (place + span) % PERIOD;
    steps -= span;
    wary -= span;
  }
}

FN void runSteps(INOUT(Block) block, INOUT(Orbit) orbit, Mask running, int place, int steps, bool summed) {
  if (summed) runSpans(block, orbit, running, place, steps, true);
  if (!summed) runSpans(block, orbit, running, place, steps, false);
}

FN void runBlock(INOUT(Block) block) {
  ROLLED for (int letter = 0; letter < LETTERS; ++letter) {
    if (scalarEntry(block, SCALAR_COUNTS + letter) == LITERAL(0.0)) continue;
    storeTerms(block, rateOfLetter(block, letter), letter * TERMS);
  }
  if (UNROLLED) {
    UNROLL for (int at = 0; at < FIXED_PERIOD * TERMS; ++at) {
      COEFFICIENTS[at] = TERM(firstTermOf(block, lettersAt(block) + at / TERMS) + at % TERMS);
    }
  }
  advanceBlock(block);
}
