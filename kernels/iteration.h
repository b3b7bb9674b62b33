// The iteration, in what C++, OpenCL C and GLSL have in common. docs/architecture.md lists what a prelude
// and an entry point must define before including it.

// clang-format off
#include "kernels/format.h"
#include "kernels/logarithm.h"

STRUCT(Step) {
  Real next;
  Real slope;
};

#include "kernels/logistic.h"
#include "kernels/orbit.h"
#include "kernels/laps.h"
#include "kernels/tally.h"
#include "kernels/slice.h"
#include "kernels/floor.h"
// clang-format on

FN void runBlock(INOUT(Block) block) {
  if (FORM == FORM_FLOOR) {
    runFloor(REF(block));
  } else {
    advanceBlock(REF(block));
  }
}
