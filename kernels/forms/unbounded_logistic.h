// The plain form's arithmetic on an orbit that cannot underflow. One that would not have keeps its bits.

#include "kernels/unbounded_orbit.h"

FN Step mapStep(INOUT(Block) block, Unbounded x, Unbounded rate, bool summed) {
  Real z = -nearest(x);
  Step result;
  result.next = normalised(rate.mantissa * fma(x.mantissa, z, x.mantissa), rate.exponent + x.exponent);
  result.slope = normalised(NUMBER(0.5) + z, NUMBER(0.0));
  return result;
}

FN Mask fallsSteadily(INOUT(Orbit) orbit, Real fall, int steps) { return everyLane(true); }

FN Real finishedExponent(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  Real exponent = meanLogarithm(block, tally) + NUMBER(1.0);
  for (int letter = 0; letter < LETTERS; ++letter) {
    Scalar share = scalarEntry(block, SCALAR_SHARES + letter);
    if (share == LITERAL(0.0)) continue;
    exponent = fma(splat(share), log2OfUnbounded(unboundedOf(rateOfLetter(block, letter))), exponent);
  }
  return withinFloat32(tally, exponent);
}

#include "kernels/single_steps.h"

FN void runBlock(INOUT(Block) block) { advanceBlock(block); }
