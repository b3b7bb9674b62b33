// Independent chains of fma: the most arithmetic that the device can do. Single steps, as many as the tail,
// tell whether it fuses.
FN void runFloor(INOUT(Block) block) {
  Real addend = splat(scalarEntry(REF(block), 0));
  Real one = rowEntry(REF(block), 0) * columnEntry(REF(block), 0);
  Real other = rowEntry(REF(block), 1) * columnEntry(REF(block), 1);
  for (int lap = 0; lap < LAUNCH.summedLaps; ++lap) {
    UNROLL for (int at = 0; at < FLOOR_STEPS; ++at) {
      one = fma(one, one, addend);
      other = fma(other, other, addend);
    }
  }
  for (int at = 0; at < LAUNCH.tail; ++at) one = fma(one, one, addend);
  storeExponents(REF(block), one + other);
}
