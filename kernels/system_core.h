// What the forms of a system stand on.

// clang-format off
#include "kernels/core.h"
#include "kernels/functions.h"
#include "kernels/code_table.h"
#include "kernels/forcing.h"
#include "kernels/walk.h"
#include "kernels/system_slices.h"
// clang-format on
