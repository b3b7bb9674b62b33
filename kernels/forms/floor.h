// Independent chains of fma: the most arithmetic that the device can do. Single steps, as many as the tail,
// tell whether it fuses.
FN void runBlock(INOUT(Block) block) {
  Real addend = splat(scalarEntry(block, 0));
  Real one = rowEntry(block, 0) * columnEntry(block, 0);
  Real other = rowEntry(block, 1) * columnEntry(block, 1);
  for (int lap = 0; lap < LAUNCH.summedLaps; ++lap) {
    UNROLL for (int at = 0; at < FLOOR_STEPS; ++at) {
      one = fma(one, one, addend);
      other = fma(other, other, addend);
    }
  }
  for (int at = 0; at < LAUNCH.tail; ++at) one = fma(one, one, addend);
  storeExponents(block, one + other);
}
