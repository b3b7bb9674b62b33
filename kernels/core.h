// What every form stands on. The kernels are written in what C++, OpenCL C and GLSL have in common, and
// docs/architecture.md lists what a prelude and an entry point must define before they include a form.

// clang-format off
#include "kernels/format.h"
#include "kernels/logarithm.h"
#include "kernels/segments.h"
#include "kernels/tally.h"
// clang-format on

// A pixel's value for an entry of the tables, in every form but the fast one.
FN Real summedEntry(INOUT(Block) block, int entry) {
  return rowEntry(block, entry) + columnEntry(block, entry);
}

FN Real rateOfLetter(INOUT(Block) block, int letter) {
  return summedEntry(block, PERIOD + ENTRY_RATES + letter);
}
