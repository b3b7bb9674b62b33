// A user's map within the precision's range. It refuses a pixel whose orbit or slope underflows, unless the
// map's shape about zero shows that nothing was lost. So an orbit that dies out costs no second pass.

// clang-format off
#include "kernels/core.h"
#include "kernels/functions.h"
#include "kernels/rates.h"
#include "kernels/bounded_orbit.h"
// clang-format on

// The map is tried at zero and 2^-NEAR_BITS to either side, whose fifth power is still a normal number.
#define NEAR_BITS BY_PRECISION(100, 24)
// Slopes there that agree to this many bits agree to the last one among the denormals.
#define AGREEING_BITS BY_PRECISION(40, 16)
// Squared this often, a denormal number has a logarithm whose mean over any orbit no float32 holds.
#define COLLAPSING_SQUARES NUMBER(149.5)

FN Real firstMantissa(INOUT(Block) block) { return NUMBER(1.0); }

FN Segment closeSegment(INOUT(Block) block, INOUT(Orbit) orbit, Mask running, bool summed, int steps,
                        int stepsLeft) {
  Real stepsAtZero = pick(isZeroReal(orbit->before), WHOLE(steps + stepsLeft), WHOLE(stepsLeft));
  orbit->stepsAtZero = pick(running, stepsAtZero, orbit->stepsAtZero);
  Mask small =
      isBelow(orbit->lowest, MAGNITUDE_OF(EXPONENT_BIAS - BY_PRECISION(WIDE_SMALL_BITS, NARROW_SMALL_BITS)));
  Real ifLost = pick(small, FATE_REFUSED, FATE_ESCAPED);
  Real ifFlat =
      pick(both(everyLane(LAUNCH.exactSlopes != 0), opposite(small)), FATE_SUPERSTABLE, FATE_REFUSED);
  return segmentOf(orbit, pick(isZeroReal(orbit->x), FATE_COLLAPSED, ifFlat),
                   pick(isFiniteReal(orbit->x), FATE_RUNNING, ifLost));
}

// What the map does about zero, for every letter.
STRUCT(Shape) {
  Mask regular;  // it has one slope there, and no jump
  Mask leaves;   // some letter takes zero elsewhere
  Mask traps;    // it raises x to a power above 1
  Real squares;  // the least log2 of that power
  Swing swing;
};

FN void addSide(INOUT(Shape) shape, Step centre, Step side) {
  // No orbit comes to zero from a side on which the map is undefined.
  Mask undefined = opposite(isFiniteReal(side.next));
  Real slope = absolute(centre.slope);
  Real allowed = fma(absolute(centre.next), powerOfTwo(-AGREEING_BITS), slope * powerOfTwo(1 - NEAR_BITS));
  Mask regular = both(isLess(absolute(absolute(side.slope) - slope), slope * powerOfTwo(-AGREEING_BITS)),
                      isLess(absolute(side.next - centre.next), allowed));
  Mask traps = both(opposite(either(isZeroReal(side.next), isZeroReal(side.slope))),
                    isLess(absolute(side.next), powerOfTwo(-NEAR_BITS - 1)));
  // The power is x * slope / next.
  Real squares = log2OfNormal(side.slope) - log2OfNormal(side.next) - WHOLE(NEAR_BITS);
  shape->squares = pick(undefined, shape->squares, smaller(shape->squares, squares));
  shape->regular = both(shape->regular, either(undefined, regular));
  shape->traps = both(shape->traps, either(undefined, traps));
}

FN void addLetter(INOUT(Block) block, INOUT(Shape) shape, Real rate, Scalar count) {
  Step centre;
  centre.next = centre.slope = centre.watched = NUMBER(0.0);
  // One call, so that a driver compiles one more copy of the step and not three.
  ROLLED for (int side = 0; side < 3; ++side) {
    Step taken = mapStep(block, WHOLE(side == 2 ? -1 : side) * powerOfTwo(-NEAR_BITS), rate, true);
    if (side == 0) centre = taken;
    if (side != 0) addSide(shape, centre, taken);
  }
  Mask fixedPoint = isZeroReal(centre.next);
  Mask level = isZeroReal(centre.slope);
  shape->regular = both(shape->regular, both(isFiniteReal(centre.slope), opposite(level)));
  shape->leaves = either(shape->leaves, opposite(fixedPoint));
  shape->traps = both(shape->traps, both(fixedPoint, level));
  addToSwing(REF(shape->swing), pick(fixedPoint, centre.slope, NUMBER(1.0)), count);
}

FN Real finishedExponent(INOUT(Block) block, INOUT(Orbit) orbit, INOUT(Tally) tally) {
  Mask sunk = both(isLess(tally->fate, FATE_SUPERSTABLE), isBelow(orbit->lowest, LEAST_NORMAL));
  Mask collapsed = isEqual(tally->fate, FATE_COLLAPSED);
  if (anyOf(either(sunk, collapsed))) {
    LOCAL(Shape, shape);
    shape->regular = shape->traps = everyLane(LAUNCH.checksZero != 0);
    shape->leaves = everyLane(false);
    shape->squares = NUMBER(1.0);
    startSwing(REF(shape->swing));
    ROLLED for (int letter = 0; letter < LETTERS && LAUNCH.checksZero != 0; ++letter) {
      Scalar count = scalarEntry(block, SCALAR_COUNTS + letter);
      if (count != LITERAL(0.0)) addLetter(block, shape, rateOfLetter(block, letter), count);
    }
    Mask staysLost = either(shape->leaves, opposite(isLess(shape->swing.fall, shape->swing.rise)));
    Mask harmless = both(both(shape->regular, staysLost), isLess(shape->swing.rise, SAFE_BITS));
    tally->fate = pick(both(sunk, opposite(harmless)), FATE_REFUSED, tally->fate);
    Mask vanishes = both(shape->traps, isLess(COLLAPSING_SQUARES, shape->squares * orbit->stepsAtZero));
    tally->fate = pick(collapsed, pick(vanishes, FATE_SUPERSTABLE, FATE_REFUSED), tally->fate);
  }
  return withInfinities(tally, meanLogarithm(block, tally));
}
