// log2 of a number in [1, 2), within 2e-11 in f64 and 3e-7 in f32, and exactly 0 at 1. It has no division and
// no built-in function, so it gives the same bits on every device that fuses fma. The polynomial interpolates
// log2(1 + t) / t at 13 Chebyshev nodes.
FN Real log2OfMantissa(Real mantissa) {
  Real t = mantissa - NUMBER(1.0);
  Real sum = NUMBER(0.001146961640862293);
  sum = fma(sum, t, NUMBER(-0.008734626182771784));
  sum = fma(sum, t, NUMBER(0.031195072612753658));
  sum = fma(sum, t, NUMBER(-0.07083981853623193));
  sum = fma(sum, t, NUMBER(0.1184859073560405));
  sum = fma(sum, t, NUMBER(-0.16259348790852485));
  sum = fma(sum, t, NUMBER(0.20067685916395836));
  sum = fma(sum, t, NUMBER(-0.23930119697203714));
  sum = fma(sum, t, NUMBER(0.2883793687620684));
  sum = fma(sum, t, NUMBER(-0.3606603221210365));
  sum = fma(sum, t, NUMBER(0.4808977512935877));
  sum = fma(sum, t, NUMBER(-0.7213475099504594));
  sum = fma(sum, t, NUMBER(1.4426950408579997));
  return sum * t;
}

// Of the absolute value of a normal number.
FN Real log2OfNormal(Real x) { return exponentOf(x) + log2OfMantissa(mantissaOf(x)); }
