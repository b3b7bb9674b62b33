// The logistic map at any point, for a short orbit whose lap is one chunk. With u = 1/2 - x a step is
// r * u^2 + (1/2 - r/4), so three operations serve within the fast form's bounds. Other points take the
// plain form's four. The product leaves out each slope's factor 2r. A step's two numbers are among the
// COEFFICIENTS and in a REGISTER.

// clang-format off
#include "kernels/product.h"
#include "kernels/point_entries.h"
// clang-format on

STRUCT(Orbit) {
  Real z;
  Product product;
};

FN void takeStep(INOUT(Orbit) orbit, Real rate, Real offset, bool summed, bool quick) {
  if (summed) orbit->product.value = orbit->product.value * (quick ? orbit->z : NUMBER(0.5) + orbit->z);
  orbit->z = quick ? fma(rate, orbit->z * orbit->z, offset) : rate * fma(orbit->z, orbit->z, orbit->z);
}

// Of one pattern. An unrolled kernel cannot index its registers by a variable.
FN void runLetters(INOUT(Block) block, INOUT(Orbit) orbit, int from, int to, bool summed, bool quick) {
  UNROLL for (int at = 0; at < FIXED_PERIOD; ++at) {
    if (at >= from && at < to) takeStep(orbit, COEFFICIENTS[at], REGISTER(at), summed, quick);
  }
}

FN void runLaps(INOUT(Block) block, INOUT(Orbit) orbit, int laps, bool summed, bool quick) {
  ROLLED for (int lap = 0; lap < laps; ++lap) {
    if (UNROLLED) {
      UNROLL for (int at = 0; at < FIXED_LAP; ++at) {
        takeStep(orbit, COEFFICIENTS[at % FIXED_PERIOD], REGISTER(at % FIXED_PERIOD), summed, quick);
      }
    } else {
      for (int left = LAP, at = 0; left > 0; --left, at = at + 1 == FIXED_PERIOD ? 0 : at + 1) {
        takeStep(orbit, COEFFICIENTS[at], REGISTER(at), summed, quick);
      }
    }
    if (summed) renormalise(block, REF(orbit->product));
  }
}

// The logarithm of the product. It is -infinity if that underflowed, which takes an exponent far below any
// level.
FN Real followOrbit(INOUT(Block) block, bool quick) {
  LOCAL(Orbit, orbit);
  Real start = splat(scalarEntry(block, SCALAR_VOLUME + VOLUME_START));
  orbit->z = quick ? NUMBER(0.5) - start : -start;
  startProduct(block, REF(orbit->product));
  ROLLED for (int left = LAUNCH.head; left > 0;) {
    int letters = (left - 1) % FIXED_PERIOD + 1;
    runLetters(block, orbit, FIXED_PERIOD - letters, FIXED_PERIOD, false, quick);
    left -= letters;
  }
  runLaps(block, orbit, LAUNCH.warmupLaps, false, quick);
  runLaps(block, orbit, LAUNCH.summedLaps, true, quick);
  ROLLED for (int left = LAUNCH.tail; left > 0; left -= FIXED_PERIOD)
      runLetters(block, orbit, 0, left, true, quick);
  renormalise(block, REF(orbit->product));

  Real bits = wholeBitsOf(REF(orbit->product)) + log2OfMantissa(mantissaOf(orbit->product.value));
  bits = pick(isBelow(orbit->product.least, MAGNITUDE_OF(CHUNK + 2)), -infinity(), bits);
  return quick ? bits
               : pick(both(isFiniteReal(orbit->z), isBelow(orbit->product.most, INFINITE)), bits, infinity());
}

FN void findExponent(INOUT(Block) block) {
  Real lowest = NUMBER(4.0);
  Real highest = NUMBER(0.0);
  Real rates = NUMBER(1.0);
  Real lastRates = NUMBER(1.0);
  int lastLetters = LAUNCH.tail % FIXED_PERIOD;
  UNROLL for (int at = 0; at < FIXED_PERIOD; ++at) {
    Real rate = pointEntry(block, at);
    COEFFICIENTS[at] = rate;
    REGISTER(at) = fma(rate, NUMBER(-0.25), NUMBER(0.5));
    lowest = smaller(lowest, rate);
    highest = larger(highest, rate);
    if (at == lastLetters) lastRates = rates;
    rates = rates * rate;
  }
  Mask quick = both(isLess(splat(scalarEntry(block, SCALAR_VOLUME + VOLUME_QUICK_RATES)), lowest),
                    isLess(highest, splat(scalarEntry(block, SCALAR_VOLUME + VOLUME_QUICK_RATES + 1))));
  Real bits = NUMBER(0.0);
  if (anyOf(quick)) bits = followOrbit(block, true);
  if (anyOf(opposite(quick))) bits = pick(quick, bits, followOrbit(block, false));

  Real sum = fma(log2OfNormal(rates), splat(scalarEntry(block, SCALAR_VOLUME + VOLUME_PATTERNS)), bits);
  if (lastLetters != 0) sum = sum + log2OfNormal(lastRates);
  Real exponent = fma(sum, splat(scalarEntry(block, SCALAR_PER_STEP)), NUMBER(1.0));
  block->found = pick(isFiniteReal(bits), pick(isZeroReal(rates), -infinity(), exponent), bits);
}
