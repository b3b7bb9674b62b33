// The layout of a Real. Its "magnitude" is the word that holds its exponent, with the sign cleared. Tests go
// by that word, since devices may flush denormals and assume that infinities and NaN never occur.

#define EXPONENT_SHIFT (WIDE != 0 ? 20U : 23U)
#define EXPONENT_BIAS (WIDE != 0 ? 1023 : 127)
#define MAGNITUDE_OF(biasedExponent) (TO_UNSIGNED(biasedExponent) << EXPONENT_SHIFT)
#define LEAST_NORMAL MAGNITUDE_OF(1)
#define INFINITE MAGNITUDE_OF(2 * EXPONENT_BIAS + 1)
#define NUMBER(literal) splat(LITERAL(literal))

// Of the absolute value, in [1, 2).
FN Real mantissaOf(Real x) { return withMagnitude(x, MAGNITUDE_OF(EXPONENT_BIAS)); }

FN Int biasedExponentOf(Real x) { return exponentIn(magnitudeOf(x)); }

FN Mask isFiniteReal(Real x) { return isBelow(magnitudeOf(x), INFINITE); }

FN Real infinity() { return withMagnitude(NUMBER(1.0), INFINITE); }
