// A rate or a coordinate at the block's place in a volume, numbered as a flat picture's entries are.
FN Real pointEntry(INOUT(Block) block, int entry) {
  int at = TO_INT(scalarEntry(block, SCALAR_VOLUME + VOLUME_WEIGHTS)) + WEIGHTS * entry;
  Real across = splat(scalarEntry(block, at + 1)) * block->x;
  Real upright = fma(splat(scalarEntry(block, at + 2)), block->y, across);
  return fma(splat(scalarEntry(block, at + 3)), block->z, upright) + splat(scalarEntry(block, at));
}
