#version 450
#extension GL_KHR_memory_scope_semantics : require

// Vulkan's entry point. The build joins it with each form, and defines WIDE and LANES. The rest is set when a
// pipeline is made.

// clang-format off
#include "shaders/prelude.glsl"
#include "kernels/launch.h"

layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;

// glslang checks a constant index against the default, so this one is more than any compiled program has.
layout(constant_id = 0) const int FIXED_REGISTERS = 65536;
layout(constant_id = 1) const bool UNROLLED = false;
layout(constant_id = 2) const int FIXED_PERIOD = 1;
layout(constant_id = 3) const int FIXED_LAP = 1;
layout(constant_id = 4) const int FIXED_CHUNK = 1;

layout(push_constant) uniform Push { Launch pushed; };
layout(binding = 0) restrict readonly buffer Rows { Lanes rows[]; };
layout(binding = 1) restrict readonly buffer Columns { Scalar columns[]; };
layout(binding = 2) restrict buffer State { Lanes state[]; };
layout(binding = 3) restrict buffer Field { float field[]; };
layout(binding = 4) restrict buffer Refusal { int refusal; };
layout(binding = 5) restrict buffer Lists { int lists[]; };
// The start of the rows again. An array of anything shorter would be padded.
layout(binding = 6) uniform Scalars { Four scalars[SCALARS / 4]; };
// clang-format on

STRUCT(Block) {
  int column;
  int row;
  int rowEntries;
  int columnEntries;
  int state;
  int blocks;
  Real x, y, z;  // a place in a volume, and the exponent there
  Real found;
};

// How many coefficients a step has. The host defines it for a formula.
#ifndef TERMS
#define TERMS 1
#endif

// An array sized by a specialisation constant cannot be passed around inside a struct. It is not a Real,
// because glslang makes a `precise` global local to the first function that uses it.
Lanes coefficients[FIXED_PERIOD * TERMS];
Lanes registers[FIXED_REGISTERS];

#define LAUNCH pushed
#define STORED UNROLLED
#define COEFFICIENTS coefficients
#define REGISTER(index) registers[index]
#define TERM(index) REGISTER(index)

Scalar scalarEntry(INOUT(Block) block, int index) { return LANE(rows[index / LANES], index % LANES); }
Scalar uniformEntry(INOUT(Block) block, int index) {
  return scalars[(SCALAR_UNIFORMS + index) / 4][(SCALAR_UNIFORMS + index) % 4];
}
Real rowEntry(INOUT(Block) block, int entry) { return rows[block.rowEntries + entry * (STRIP / LANES)]; }
Real columnEntry(INOUT(Block) block, int entry) {
  return splat(columns[block.columnEntries + entry * STRIP]);
}
Real loadState(INOUT(Block) block, int word) { return state[block.state + word * block.blocks]; }
void storeState(INOUT(Block) block, int word, Real value) {
  state[block.state + word * block.blocks] = value;
}

// The flag is in the host's memory, where a store is far cheaper than an atomic that reads too.
void reportRefusal(INOUT(Block) block) {
  atomicStore(refusal, 1, gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
}

void reportRunning(INOUT(Block) block) {
  int place = atomicAdd(lists[LIST_INDEX(pushed.listSide, -1)], 1);
  lists[LIST_INDEX(pushed.listSide, place)] = block.row << 16 | block.column;
}

Real gatherEntry(INOUT(Block) block, Real index) {
  Real result;
  EACH_LANE LANE(result, lane) = scalarEntry(block, int(LANE(index, lane)));
  return result;
}

// Lanes below the tile's last row repeat that row.
Real loadExponents(INOUT(Block) block) {
  Real result;
  EACH_LANE {
    LANE(result, lane) = field[min(block.row + lane, pushed.height - 1) * pushed.width + block.column];
  }
  return result;
}

void storeExponents(INOUT(Block) block, Real exponents) {
  EACH_LANE {
    int row = block.row + lane;
    if (row < pushed.height) field[row * pushed.width + block.column] = float(LANE(exponents, lane));
  }
}

#include FORM_FILE

void main() {
  int column = int(gl_GlobalInvocationID.x);
  int row = int(gl_GlobalInvocationID.y) * LANES;
  if (pushed.listed != 0) {
    int place = int(gl_GlobalInvocationID.y * gl_WorkGroupSize.x + gl_LocalInvocationID.x);
    if (place >= pushed.listed) return;
    int thread = lists[LIST_INDEX(1 - pushed.listSide, place)];
    column = thread & 0xffff;
    row = thread >> 16;
  }
  if (column >= pushed.width || row >= pushed.height) return;

  int entries = pushed.period + EXTRA_ENTRIES;
  LOCAL(Block, block);
  block.column = column;
  block.row = row;
  block.rowEntries = (SCALARS + STRIP_INDEX(row, entries)) / LANES;
  block.columnEntries = STRIP_INDEX(column, entries);
  block.state = row / LANES * pushed.width + column;
  block.blocks = (pushed.height + LANES - 1) / LANES * pushed.width;
  runBlock(block);
}
