// Reads a formula's code from the row table, as kernels/launch.h lays it out.

#include "kernels/operations.h"

FN int wordAt(INOUT(Block) block, int index) { return TO_INT(scalarEntry(block, index)); }

FN int codeWord(INOUT(Block) block, int word) { return wordAt(block, wordAt(block, SCALAR_CODE) + word); }

FN int uniformAt(INOUT(Block) block, int index) {
  return wordAt(block, SCALAR_CODE) + CODE_HEADER + 2 * index;
}

FN int instructionAt(INOUT(Block) block, int index) {
  return uniformAt(block, codeWord(block, CODE_UNIFORMS)) + INSTRUCTION_WORDS * index;
}

FN void loadUniforms(INOUT(Block) block) {
  for (int index = 0; index < codeWord(block, CODE_UNIFORMS); ++index) {
    REGISTER(codeWord(block, CODE_FIRST_UNIFORM) + index) =
        splat(scalarEntry(block, SCALAR_UNIFORMS + index));
  }
}

#define INSTRUCTION(at)                                                                         \
  wordAt(block, at), wordAt(block, (at) + 1), wordAt(block, (at) + 2), wordAt(block, (at) + 3), \
      wordAt(block, (at) + 4), wordAt(block, (at) + 5)
