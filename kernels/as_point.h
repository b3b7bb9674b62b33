// Until kernels/march_form.h, a flat picture's form reads the block's place in a volume and not the tables,
// and leaves its result in the block.

// clang-format off
#include "kernels/volume_layout.h"
#include "kernels/point_entries.h"
// clang-format on

#define rowEntry(block, entry) pointEntry(block, entry)
#define columnEntry(block, entry) NUMBER(0.0)
#define storeExponents(block, exponents) block->found = (exponents)
#define reportRefusal(block) block->found = block->found
#define reportRunning(block) block->found = block->found
#define runBlock findExponent
