#pragma once

// Other targets add nothing that these kernels use, or have vectors that cannot be members of a struct.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_BASELINE_TARGETS))
