// A user's map on an orbit that cannot underflow. It is interpreted, so one kernel serves every formula.

// clang-format off
#include "kernels/unbounded_orbit.h"
#include "kernels/code_table.h"
#include "kernels/unbounded_execute.h"
#include "kernels/unbounded_table.h"
// clang-format on

FN Step mapStep(INOUT(Block) block, Unbounded x, Unbounded rate, bool summed) {
  storeUnbounded(block, X_REGISTER, x);
  storeUnbounded(block, RATE_REGISTER, rate);
  // The slope of sqrt(x) is as large as x is small, and that is no escape.
  Mask small = isLess(x.exponent, -WHOLE(BY_PRECISION(WIDE_SMALL_BITS, NARROW_SMALL_BITS)));
  Real ceiling = pick(small, powerOfTwo(EXTREME_BITS), WHOLE(EXPONENT_BIAS));
  int end = instructionAt(block, codeWord(block, CODE_SUMMED + STEP_INSTRUCTIONS));
  for (int at = instructionAt(block, 0); at < end; at += INSTRUCTION_WORDS) {
    executeUnbounded(block, ceiling, INSTRUCTION(at));
  }
  Step result;
  result.next = loadUnbounded(block, codeWord(block, (summed ? CODE_SUMMED : CODE_WARMUP) + STEP_NEXT));
  result.slope = loadUnbounded(block, codeWord(block, CODE_SLOPE));
  // A formula fails at the step that overflows, even the last.
  result.slope.mantissa =
      pick(isLess(WHOLE(EXPONENT_BIAS), result.next.exponent), infinity(), result.slope.mantissa);
  return result;
}

// Where the map is linear, the orbit falls by just the product of its slopes. A collapse does too, within
// the rounding of its vast exponents, so the fall must be moderate.
FN Mask fallsSteadily(INOUT(Orbit) orbit, Real fall, int steps) {
  Real miss = absolute(fall + log2OfUnbounded(orbit->product));
  return both(both(isFiniteReal(orbit->product.mantissa), isLess(fall, WHOLE(steps) * NUMBER(4096.0))),
              isLess(miss, WHOLE(steps) * powerOfTwo(BY_PRECISION(-30, -20))));
}

FN Real finishedExponent(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  return withinFloat32(tally, meanLogarithm(block, tally));
}

#include "kernels/single_steps.h"

FN void runBlock(INOUT(Block) block) {
  loadUnboundedUniforms(block);
  advanceBlock(block);
}
