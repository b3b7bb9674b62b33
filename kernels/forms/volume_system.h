// Rays through a volume whose orbits system.h follows.

// clang-format off
#include "kernels/as_point.h"
#include "kernels/forms/system.h"
#include "kernels/march_form.h"
// clang-format on
