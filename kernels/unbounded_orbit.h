// An orbit that cannot underflow, for the last forms, which refuse nothing. A form defines mapStep and
// fallsSteadily. Once the step's `next` or `slope` is not finite, no later slope is.

// clang-format off
#include "kernels/core.h"
#include "kernels/functions.h"
#include "kernels/unbounded.h"
// clang-format on

// An orbit that squares itself at each step stops here, which leaves room for the powers of it in a step.
#define BOTTOM_EXPONENT (-powerOfTwo(EXTREME_BITS - 10))
// A segment's logarithm below this counts as -inf, since even the longest orbit's mean would be.
#define VANISHING_EXPONENT (-powerOfTwo(EXTREME_BITS - 20))
// As does a mean below this: float32's range, or less where the sum itself is an f32.
#define LEAST_MEAN (-powerOfTwo(BY_PRECISION(128, 60)))

STRUCT(Step) {
  Unbounded next;
  Unbounded slope;
};

STRUCT(Orbit) {
  Unbounded x;
  Unbounded before;   // at the segment's start
  Unbounded product;  // of the segment's slopes, in the warmup too
  Real peak;          // the orbit's largest exponent in the segment
};

PROTOTYPE(Step mapStep(INOUT(Block) block, Unbounded x, Unbounded rate, bool summed));
// Whether a small orbit that fell by `fall` bits in these steps did so as it always will.
PROTOTYPE(Mask fallsSteadily(INOUT(Orbit) orbit, Real fall, int steps));

FN Real firstMantissa(INOUT(Block) block) { return NUMBER(1.0); }

FN void openSegment(INOUT(Block) block, INOUT(Orbit) orbit) {
  orbit->before = orbit->x;
  orbit->product = fromParts(NUMBER(1.0), NUMBER(0.0));
  orbit->peak = orbit->x.exponent;
}

FN void startOrbit(INOUT(Block) block, INOUT(Orbit) orbit) {
  orbit->x = normalised(splat(scalarEntry(block, SCALAR_START)), splat(scalarEntry(block, SCALAR_START + 1)));
  openSegment(block, orbit);
}

FN void resumeOrbit(INOUT(Block) block, INOUT(Orbit) orbit) {
  orbit->x = fromParts(loadState(block, TALLY_WORDS), loadState(block, TALLY_WORDS + 1));
  orbit->before = fromParts(loadState(block, TALLY_WORDS + 2), loadState(block, TALLY_WORDS + 3));
  orbit->product = fromParts(loadState(block, TALLY_WORDS + 4), loadState(block, TALLY_WORDS + 5));
  orbit->peak = loadState(block, TALLY_WORDS + 6);
}

FN void suspendPair(INOUT(Block) block, int word, Unbounded value) {
  storeState(block, word, value.mantissa);
  storeState(block, word + 1, value.exponent);
}

FN void suspendOrbit(INOUT(Block) block, INOUT(Orbit) orbit) {
  suspendPair(block, TALLY_WORDS, orbit->x);
  suspendPair(block, TALLY_WORDS + 2, orbit->before);
  suspendPair(block, TALLY_WORDS + 4, orbit->product);
  storeState(block, TALLY_WORDS + 6, orbit->peak);
}

FN void takeStep(INOUT(Block) block, INOUT(Orbit) orbit, Real rate, bool summed) {
  Step taken = mapStep(block, orbit->x, unboundedOf(rate), summed);
  orbit->x = limited(taken.next, WHOLE(EXPONENT_BIAS));
  Mask bottomed = both(isLess(orbit->x.exponent, BOTTOM_EXPONENT), opposite(isZeroReal(orbit->x.mantissa)));
  orbit->x.exponent = pick(bottomed, BOTTOM_EXPONENT, orbit->x.exponent);
  orbit->peak = larger(orbit->peak, orbit->x.exponent);
  // A zero stays in the exponent and a failure in the mantissa, so that neither hides the other.
  // Sums of vast exponents round, so the mantissa's bits join them at every step and not as slices end.
  orbit->product = normalised(
      orbit->product.mantissa * pick(isZeroReal(taken.slope.mantissa), NUMBER(1.0), taken.slope.mantissa),
      orbit->product.exponent + pick(isFiniteReal(taken.slope.mantissa), taken.slope.exponent, NUMBER(0.0)));
}

FN void endChunk(INOUT(Block) block, INOUT(Orbit) orbit, bool summed) {}

// An orbit that dies out never repeats, but once it is too small to show in its slopes, they do.
FN Segment closeSegment(INOUT(Block) block, INOUT(Orbit) orbit, Mask running, bool summed, int steps,
                        int stepsLeft) {
  Unbounded x = orbit->x;
  Unbounded before = orbit->before;
  Real fall = (before.exponent - x.exponent) +
              (log2OfMantissa(mantissaOf(before.mantissa)) - log2OfMantissa(mantissaOf(x.mantissa)));
  Mask quiet = both(isLess(orbit->peak, splat(scalarEntry(block, SCALAR_QUIET))),
                    isLess(NUMBER(0.0), x.mantissa * before.mantissa));
  Mask dying = both(both(quiet, isLess(NUMBER(0.0), fall)), fallsSteadily(orbit, fall, steps));
  Mask same = both(isEqual(x.exponent, before.exponent),
                   either(sameBits(x.mantissa, before.mantissa), isEqual(x.exponent, BOTTOM_EXPONENT)));
  // Such an orbit waits where it ended, however long its block runs on.
  orbit->x =
      fromParts(pick(running, x.mantissa, before.mantissa), pick(running, x.exponent, before.exponent));

  Segment segment;
  segment.mantissa = mantissaOf(orbit->product.mantissa);
  segment.exponent = orbit->product.exponent;
  segment.repeated = either(same, dying);
  segment.fate =
      pick(isFiniteReal(summed ? orbit->product.mantissa : x.mantissa), FATE_RUNNING, FATE_ESCAPED);
  if (summed)
    segment.fate = pick(isLess(segment.exponent, VANISHING_EXPONENT), FATE_SUPERSTABLE, segment.fate);
  return segment;
}

FN Real withinFloat32(INOUT(Tally) tally, Real exponent) {
  return withInfinities(tally, pick(isLess(LEAST_MEAN, exponent), exponent, -infinity()));
}
