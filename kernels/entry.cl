// OpenCL's entry point. The build joins it with each form, and the host defines WIDE, LANES, UNROLLED and the
// FIXED_ counts.

// clang-format off
#include "kernels/prelude.cl"
#include "kernels/launch.h"
// clang-format on

// How many coefficients a step has. The host defines it for a formula.
#ifndef TERMS
#define TERMS 1
#endif

STRUCT(Uniforms) { Scalar values[PASSED_UNIFORMS]; };

STRUCT(Block) {
  Launch launch;
  Uniforms uniforms;
  int column;
  int row;
  global const Scalar* scalars;
  global const Scalar* rowEntries;
  global const Scalar* columnEntries;
  global Real* state;
  int blocks;
  Real x, y, z;  // a place in a volume, and the exponent there
  Real found;
  global float* field;
  global int* refusal;
  global int* lists;
  Real coefficients[FIXED_PERIOD * TERMS];
  Real* registers;  // as a member, an array that is indexed by a variable would take all the others to memory
};

#define LAUNCH block->launch
#define STORED UNROLLED
#define COEFFICIENTS block->coefficients
#define REGISTER(index) block->registers[index]
#define TERM(index) REGISTER(index)

FN Scalar scalarEntry(INOUT(Block) block, int index) { return block->scalars[index]; }
FN Scalar uniformEntry(INOUT(Block) block, int index) {
  return index < PASSED_UNIFORMS ? block->uniforms.values[index]
                                 : scalarEntry(block, SCALAR_UNIFORMS + index);
}
FN Real rowEntry(INOUT(Block) block, int entry) {
  return *(global const Real*)(block->rowEntries + entry * STRIP);
}
FN Real columnEntry(INOUT(Block) block, int entry) { return splat(block->columnEntries[entry * STRIP]); }
FN Real loadState(INOUT(Block) block, int word) { return block->state[word * block->blocks]; }
FN void storeState(INOUT(Block) block, int word, Real value) { block->state[word * block->blocks] = value; }
FN void reportRefusal(INOUT(Block) block) { atomic_or(block->refusal, 1); }

FN void reportRunning(INOUT(Block) block) {
  int place = atomic_inc(block->lists + LIST_INDEX(LAUNCH.listSide, -1));
  block->lists[LIST_INDEX(LAUNCH.listSide, place)] = block->row << 16 | block->column;
}

FN Real gatherEntry(INOUT(Block) block, Real index) {
  Scalar lanes[LANES];
  STORE_LANES(index, lanes);
#pragma unroll
  for (int lane = 0; lane < LANES; ++lane) lanes[lane] = block->scalars[(int)lanes[lane]];
  return LOAD_LANES(lanes);
}

// Lanes below the tile's last row repeat that row.
FN Real loadExponents(INOUT(Block) block) {
  float lanes[LANES];
#pragma unroll
  for (int lane = 0; lane < LANES; ++lane) {
    lanes[lane] =
        block->field[min(block->row + lane, block->launch.height - 1) * block->launch.width + block->column];
  }
  return CONVERT(SCALAR, LOAD_LANES(lanes));
}

FN void storeExponents(INOUT(Block) block, Real exponents) {
  float lanes[LANES];
  STORE_LANES(CONVERT(float, exponents), lanes);
#pragma unroll
  for (int lane = 0; lane < LANES; ++lane) {
    int row = block->row + lane;
    if (row < block->launch.height) block->field[row * block->launch.width + block->column] = lanes[lane];
  }
}

#include FORM_FILE

kernel void lyapunov(Launch launch, Uniforms uniforms, global const Scalar* restrict rows,
                     global const Scalar* restrict columns, global Real* state, global float* field,
                     global int* refusal, global int* lists) {
  int column = (int)get_global_id(0);
  int row = (int)get_global_id(1) * LANES;
  if (launch.listed != 0) {
    int place = (int)(get_global_id(1) * get_local_size(0) + get_local_id(0));
    if (place >= launch.listed) return;
    int thread = lists[LIST_INDEX(1 - launch.listSide, place)];
    column = thread & 0xffff;
    row = thread >> 16;
  }
  if (column >= launch.width || row >= launch.height) return;

  int entries = launch.period + EXTRA_ENTRIES;
  Real registers[FIXED_REGISTERS];
  LOCAL(Block, block);
  block->registers = registers;
  block->launch = launch;
  block->uniforms = uniforms;
  block->column = column;
  block->row = row;
  block->scalars = rows;
  block->rowEntries = rows + SCALARS + STRIP_INDEX(row, entries);
  block->columnEntries = columns + STRIP_INDEX(column, entries);
  block->state = state + row / LANES * launch.width + column;
  block->blocks = (launch.height + LANES - 1) / LANES * launch.width;
  block->field = field;
  block->refusal = refusal;
  block->lists = lists;
  runBlock(block);
}
