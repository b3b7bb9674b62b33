// Rays through a volume whose orbits interpreted_system.h follows.

// clang-format off
#include "kernels/as_point.h"
#include "kernels/forms/interpreted_system.h"
#include "kernels/march_form.h"
// clang-format on
