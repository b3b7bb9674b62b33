// A formula's step with nothing renormalised and no failure passed from the slope to the orbit. Where the
// product stays well inside the precision's range, it has the bits of the careful step.

STRUCT(Quick) {
  Real x;
  Real product;
  Int lowest;  // as the orbit's
  Int kept;    // the bits that every product has had
};

FN void takeQuickStep(INOUT(Quick) quick, Real next, Real slope, Real watched, bool summed) {
  if (summed) {
    quick->product = quick->product * slope;
    quick->kept = commonBits(quick->kept, quick->product);
  }
  quick->x = next;
  quick->lowest = lesser(quick->lowest, magnitudeOf(watched));
}
