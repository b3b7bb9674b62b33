// Reads a formula's uniforms from the row table, each as a mantissa and an exponent.
FN void loadUnboundedUniforms(INOUT(Block) block) {
  for (int index = 0; index < codeWord(block, CODE_UNIFORMS); ++index) {
    int at = uniformAt(block, index);
    storeUnbounded(block, codeWord(block, CODE_FIRST_UNIFORM) + index,
                   normalised(splat(scalarEntry(block, at)), splat(scalarEntry(block, at + 1))));
  }
}
