// An orbit within the precision's range, whose every slope gives up its exponent at once. A form defines
// mapStep. Once the step's `next` or `slope` is not finite, no later slope is.

#include "kernels/product.h"

STRUCT(Step) {
  Real next;
  Real slope;    // read only if the step is summed
  Real watched;  // as small as `next`, and small if a part of the step may have underflowed
};

STRUCT(Orbit) {
  Real x;
  Real before;  // at the segment's start
  Product product;
  Real carried;      // the product's whole bits from earlier slices
  Int lowest;        // the least magnitude watched since the orbit began
  Real stepsAtZero;  // of an orbit that has collapsed, to the end of its iterations
};

PROTOTYPE(Step mapStep(INOUT(Block) block, Real x, Real rate, bool summed));

FN void openSegment(INOUT(Block) block, INOUT(Orbit) orbit) {
  orbit->before = orbit->x;
  startProduct(block, REF(orbit->product));
  orbit->carried = NUMBER(0.0);
}

FN void startOrbit(INOUT(Block) block, INOUT(Orbit) orbit) {
  orbit->x = summedEntry(block, PERIOD + ENTRY_START);
  orbit->lowest = magnitudeOf(pick(isZeroReal(orbit->x), NUMBER(1.0), orbit->x));
  orbit->stepsAtZero = NUMBER(0.0);
  openSegment(block, orbit);
}

FN void resumeOrbit(INOUT(Block) block, INOUT(Orbit) orbit) {
  startProduct(block, REF(orbit->product));
  orbit->x = loadState(block, TALLY_WORDS);
  orbit->before = loadState(block, TALLY_WORDS + 1);
  orbit->product.value = loadState(block, TALLY_WORDS + 2);
  orbit->carried = loadState(block, TALLY_WORDS + 3);
  orbit->product.least = magnitudeOf(loadState(block, TALLY_WORDS + 4));
  orbit->lowest = magnitudeOf(loadState(block, TALLY_WORDS + 5));
  orbit->stepsAtZero = loadState(block, TALLY_WORDS + 6);
}

FN void suspendOrbit(INOUT(Block) block, INOUT(Orbit) orbit) {
  storeState(block, TALLY_WORDS, orbit->x);
  storeState(block, TALLY_WORDS + 1, orbit->before);
  storeState(block, TALLY_WORDS + 2, orbit->product.value);
  storeState(block, TALLY_WORDS + 3, orbit->carried + wholeBitsOf(REF(orbit->product)));
  storeState(block, TALLY_WORDS + 4, flipBits(NUMBER(0.0), orbit->product.least));
  storeState(block, TALLY_WORDS + 5, flipBits(NUMBER(0.0), orbit->lowest));
  storeState(block, TALLY_WORDS + 6, orbit->stepsAtZero);
}

FN void takeStep(INOUT(Block) block, INOUT(Orbit) orbit, Real rate, bool summed) {
  Step taken = mapStep(block, orbit->x, rate, summed);
  orbit->x = taken.next;
  orbit->lowest = lesser(orbit->lowest, magnitudeOf(taken.watched));
  if (!summed) return;
  absorbExponent(REF(orbit->product), taken.slope, EXPONENT_BIAS);
  orbit->product.value = orbit->product.value * mantissaOf(taken.slope);
}

FN void endChunk(INOUT(Block) block, INOUT(Orbit) orbit, bool summed) {
  if (summed) renormalise(block, REF(orbit->product));
}

// A slope below the normal numbers came before any failure, so `ifFlat` takes precedence.
FN Segment segmentOf(INOUT(Orbit) orbit, Real ifFlat, Real otherwise) {
  Segment segment;
  segment.mantissa = mantissaOf(orbit->product.value);
  segment.exponent = orbit->carried + wholeBitsOf(REF(orbit->product));
  segment.repeated = sameBits(orbit->x, orbit->before);
  segment.fate = pick(isBelow(orbit->product.least, LEAST_NORMAL), ifFlat, otherwise);
  return segment;
}
