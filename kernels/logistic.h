// The map that the careful form steps. Once `next` or `slope` is not finite, no later slope is. `slope` is
// read only if `summed`. It rounds differently from the plain form, so a chaotic f32 orbit that landed on
// exactly 1/2 there, by chance, does not do so again. A formula's own step takes the place of this file.
FN Step mapStep(INOUT(Block) block, Real x, Real rate, bool summed) {
  UNUSED(block);
  Real scaled = rate * x;
  Step result;
  result.next = fma(-scaled, x, scaled);
  result.slope = summed ? rate * (NUMBER(1.0) - (x + x)) : x;
  return result;
}
