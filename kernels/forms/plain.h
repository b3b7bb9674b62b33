// The logistic map itself, in four operations a step. z is -x, so that nothing is negated, which costs an
// operation in GLSL. The product leaves out each slope's factor 2r.

// clang-format off
#include "kernels/core.h"
#include "kernels/product.h"
#include "kernels/rates.h"
// clang-format on

STRUCT(Orbit) {
  Real z;
  Product product;
};

FN Real tableValue(INOUT(Block) block, int entry) { return summedEntry(block, entry); }

FN Real firstMantissa(INOUT(Block) block) {
  return LAUNCH.checksZero != 0 ? pick(risksUnderflow(block), NUMBER(0.0), NUMBER(1.0)) : NUMBER(1.0);
}

FN void takeStep(INOUT(Orbit) orbit, Real rate, bool summed) {
  if (summed) orbit->product.value = orbit->product.value * (NUMBER(0.5) + orbit->z);
  orbit->z = rate * fma(orbit->z, orbit->z, orbit->z);
}

FN Int productMagnitude(INOUT(Orbit) orbit) { return magnitudeOf(orbit->product.value); }

FN Mask hasEscaped(INOUT(Orbit) orbit) { return opposite(isFiniteReal(orbit->z)); }

FN Mask hasOverflowed(INOUT(Orbit) orbit) {
  return either(opposite(isBelow(orbit->product.most, INFINITE)), hasEscaped(orbit));
}

FN Real fateAtEnd(INOUT(Orbit) orbit, bool last) {
  // A product that is NaN may hide a zero slope, which would have come before the escape.
  Mask escaped = both(hasEscaped(orbit), isBelow(orbit->product.most, INFINITE + 1U));
  return pick(hasOverflowed(orbit), pick(escaped, last ? FATE_REFUSED : FATE_ESCAPED, FATE_REFUSED),
              FATE_CYCLED);
}

FN Real finishedExponent(INOUT(Block) block, INOUT(Tally) tally) {
  Real exponent = meanLogarithm(block, tally) + NUMBER(1.0);
  for (int letter = 0; letter < LETTERS; ++letter) {
    Scalar share = scalarEntry(block, SCALAR_SHARES + letter);
    if (share == LITERAL(0.0)) continue;
    Real rate = rateOfLetter(block, letter);
    exponent = fma(splat(share), log2OfNormal(rate), exponent);
    tally->fate = pick(both(isRunning(tally), isZeroReal(rate)), FATE_REFUSED, tally->fate);
  }
  return pick(isEqual(tally->fate, FATE_ESCAPED), infinity(), exponent);
}

#include "kernels/lap_slices.h"
