// The map that the careful form steps. Once `next` or `slope` is not finite, every later one is not either.
// `slope` is read only if `summed`.
FN Step mapStep(Real x, Real rate, bool summed) {
  Step result;
  result.next = rate * fma(-x, x, x);
  result.slope = summed ? rate * (NUMBER(1.0) - (x + x)) : x;
  return result;
}
