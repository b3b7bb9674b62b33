// The logistic map in two operations a step, for rates from 1 to just under 4. With z = s * (1/2 - x), a step
// is z * z + c. The slope's other factors multiply to what the tables give as the first mantissa, and a bit.

// clang-format off
#include "kernels/core.h"
#include "kernels/product.h"
// clang-format on

STRUCT(Orbit) {
  Real z;
  Product product;
};

FN Real tableValue(INOUT(Block) block, int entry) {
  return rowEntry(block, entry) * columnEntry(block, entry);
}

FN Real firstMantissa(INOUT(Block) block) { return tableValue(block, PERIOD + ENTRY_SCALE); }

// With the product last, NVIDIA's compilers spread the operands better over their banks of registers. On a
// processor, that order's copy of a whole block would halve the speed.
FN void takeStep(INOUT(Orbit) orbit, Real coefficient, bool summed) {
  if (ABSOLUTE_IS_FREE) {
    Real z = orbit->z;
    orbit->z = fma(z, z, coefficient);
    if (summed) orbit->product.value = FREE_ABSOLUTE(z) * orbit->product.value;
  } else {
    if (summed) orbit->product.value = orbit->product.value * orbit->z;
    orbit->z = fma(orbit->z, orbit->z, coefficient);
  }
}

// Where the product is never negative, there is no sign to clear.
FN Int productMagnitude(INOUT(Orbit) orbit) {
  return highBits(orbit->product.value, ABSOLUTE_IS_FREE ? 0xffffffffU : 0x7fffffffU);
}

// Within the form's bounds nothing overflows.
FN Mask hasEscaped(INOUT(Orbit) orbit) { return everyLane(false); }

FN Mask hasOverflowed(INOUT(Orbit) orbit) { return hasEscaped(orbit); }

FN Real fateAtEnd(INOUT(Orbit) orbit, bool last) { return FATE_CYCLED; }

FN Real finishedExponent(INOUT(Block) block, INOUT(Tally) tally) {
  return meanLogarithm(block, tally) + NUMBER(1.0);
}

#include "kernels/lap_slices.h"
