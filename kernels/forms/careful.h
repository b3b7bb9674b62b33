// The logistic map with each slope renormalised, for pixels whose product leaves the plain form's range. It
// rounds differently, so a chaotic f32 orbit that landed on exactly 1/2 there, by chance, does not do so
// again.

// clang-format off
#include "kernels/core.h"
#include "kernels/rates.h"
#include "kernels/bounded_orbit.h"
// clang-format on

FN Step mapStep(INOUT(Block) block, Real x, Real rate, bool summed) {
  Real scaled = rate * x;
  Step result;
  result.next = fma(-scaled, x, scaled);
  result.slope = summed ? rate * (NUMBER(1.0) - (x + x)) : x;
  result.watched = NUMBER(1.0);
  return result;
}

FN Real firstMantissa(INOUT(Block) block) { return pick(risksUnderflow(block), NUMBER(0.0), NUMBER(1.0)); }

FN Segment closeSegment(INOUT(Block) block, INOUT(Orbit) orbit, Mask running, bool summed, int steps,
                        int stepsLeft) {
  return segmentOf(orbit, FATE_SUPERSTABLE,
                   pick(isBelow(orbit->product.most, INFINITE), FATE_RUNNING, FATE_ESCAPED));
}

FN Real finishedExponent(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  return withInfinities(tally, meanLogarithm(block, tally));
}

#include "kernels/single_steps.h"

FN void runBlock(INOUT(Block) block) { advanceBlock(block); }
