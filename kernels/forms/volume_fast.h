// Rays through the logistic map's volume.

// clang-format off
#include "kernels/volume_layout.h"
#include "kernels/core.h"
#include "kernels/functions.h"
#include "kernels/point_orbit.h"
#include "kernels/march_slices.h"
// clang-format on
