// The layout of a Real. Its "magnitude" is the word that holds its exponent, with the sign cleared. Tests go
// by that word, since devices may flush denormals and assume that infinities and NaN never occur.

#define BY_PRECISION(wide, narrow) (WIDE != 0 ? (wide) : (narrow))
#define SIGN_BIT 0x80000000U
#define EXPONENT_SHIFT BY_PRECISION(20U, 23U)
#define EXPONENT_BIAS BY_PRECISION(1023, 127)
#define MAGNITUDE_OF(biasedExponent) (TO_UNSIGNED(biasedExponent) << EXPONENT_SHIFT)
#define LEAST_NORMAL MAGNITUDE_OF(1)
#define INFINITE MAGNITUDE_OF(2 * EXPONENT_BIAS + 1)
#define NUMBER(literal) splat(LITERAL(literal))
#define WHOLE(integer) splat(TO_SCALAR(integer))

// Of the absolute value, in [1, 2).
FN Real mantissaOf(Real x) { return withMagnitude(x, MAGNITUDE_OF(EXPONENT_BIAS)); }

FN Real exponentOf(Real x) { return toReal(exponentIn(magnitudeOf(x))) - WHOLE(EXPONENT_BIAS); }

FN Real powerOfTwo(int exponent) {
  return withMagnitude(NUMBER(1.0), MAGNITUDE_OF(EXPONENT_BIAS + exponent));
}

FN Real infinity() { return withMagnitude(NUMBER(1.0), INFINITE); }

FN Real absolute(Real x) { return flipBits(x, highBits(x, SIGN_BIT)); }

FN Real larger(Real left, Real right) { return pick(isLess(left, right), right, left); }

FN Real smaller(Real left, Real right) { return pick(isLess(right, left), right, left); }

FN Mask isFiniteReal(Real x) { return isBelow(magnitudeOf(x), INFINITE); }

// Or denormal.
FN Mask isZeroReal(Real x) { return isBelow(magnitudeOf(x), LEAST_NORMAL); }
