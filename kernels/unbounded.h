// Numbers with a Real's precision and a binary exponent of their own, which do not underflow. Scaling by
// powers of two is exact, so wherever a Real would have stayed normal they have its very bits.

// mantissa * 2^exponent. The mantissa has a size in [1, 2), or is zero, or is not finite.
STRUCT(Unbounded) {
  Real mantissa;
  Real exponent;
};

// Exponents stop at 2^EXTREME_BITS, far past any logarithm that a field holds. Zero's lies further still.
#define EXTREME_BITS BY_PRECISION(190, 110)
#define ZERO_EXPONENT (-powerOfTwo(EXTREME_BITS + 10))
// A number this many bits below another can only break a tie, even in a sum with an exact product.
#define NEGLIGIBLE_BITS WHOLE(BY_PRECISION(120, 60))
#define TOP_EXPONENT WHOLE(EXPONENT_BIAS - 2)

FN Unbounded fromParts(Real mantissa, Real exponent) {
  Unbounded result;
  result.mantissa = mantissa;
  result.exponent = exponent;
  return result;
}

// value * 2^exponent, for a value that is not denormal.
FN Unbounded normalised(Real value, Real exponent) {
  Mask zero = isZeroReal(value);
  Real mantissa = flipBits(mantissaOf(value), highBits(value, SIGN_BIT));
  return fromParts(
      pick(both(isFiniteReal(value), opposite(zero)), mantissa, value),
      pick(zero, ZERO_EXPONENT, larger(exponent + exponentOf(value), -powerOfTwo(EXTREME_BITS))));
}

FN Unbounded unboundedOf(Real x) {
  Mask denormal = isZeroReal(x);
  return normalised(x * pick(denormal, powerOfTwo(64), NUMBER(1.0)),
                    pick(denormal, NUMBER(-64.0), NUMBER(0.0)));
}

// Not finite if its exponent is past the ceiling.
FN Unbounded limited(Unbounded a, Real ceiling) {
  return fromParts(pick(isLess(ceiling, a.exponent), infinity(), a.mantissa), smaller(a.exponent, ceiling));
}

// mantissa * 2^exponent, where what is negligible beside 1 stays so, but keeps its sign and is not zero.
FN Real shifted(Real mantissa, Real exponent) {
  return mantissa * twoToThe(larger(exponent, -NEGLIGIBLE_BITS));
}

// The Real that stands in for it as a function's argument.
FN Real nearest(Unbounded a) { return shifted(a.mantissa, smaller(a.exponent, TOP_EXPONENT)); }

FN Real log2OfUnbounded(Unbounded a) { return a.exponent + log2OfMantissa(mantissaOf(a.mantissa)); }
