// Marches with the form that kernels/as_point.h has turned into findExponent.

#undef rowEntry
#undef columnEntry
#undef storeExponents
#undef reportRefusal
#undef reportRunning
#undef runBlock

#include "kernels/march_slices.h"
