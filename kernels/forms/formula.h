// A user's map. The host defines its mapStep: after this text for a driver, or with an interpreter in C++.

#include "kernels/formula_orbit.h"

FN void runBlock(INOUT(Block) block) { advanceBlock(block); }
