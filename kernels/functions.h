// The functions of users' formulas. Vulkan has no f64 transcendental functions and promises little of its
// division and square root, so these use only sums, products, fma and bits: every device that fuses fma gives
// the same results. The stated errors are for such a device. Outside its domain a function's result is not
// finite, and a denormal argument counts as zero wherever zero is special. The polynomials interpolate at
// Chebyshev nodes.

// Adding 1.5 * 2^52, or 1.5 * 2^23, rounds a number to a whole one and leaves that in the sum's lowest bits.
#define ROUNDER BY_PRECISION(NUMBER(6755399441055744.0), NUMBER(12582912.0))

// From 2^44, or 2^20, neighbouring angles are too far apart to mean anything.
#define WIDE_ANGLE_BITS 44
#define NARROW_ANGLE_BITS 20

#define LOG2_E NUMBER(1.4426950408889634)

// ln 2 in two parts. The first is short, so its product with an exponent is exact.
#define LN2_HEAD BY_PRECISION(NUMBER(0.6931471806019545), NUMBER(0.693115234375))
#define LN2_TAIL BY_PRECISION(NUMBER(-4.2009150726810846e-11), NUMBER(3.1946184945309415e-05))

FN Mask isFinitePositive(Real x) { return both(isFiniteReal(x), isLess(NUMBER(0.0), x)); }

// For a whole exponent that a normal number can have.
FN Real twoToThe(Real exponent) {
  Real rounded = exponent + (ROUNDER + WHOLE(EXPONENT_BIAS));
  return flipBits(NUMBER(0.0), raisedLowBits(rounded, EXPONENT_SHIFT, INFINITE));
}

// Within 0.501 ulp, for a dividend of at least 2^-960, or 2^-96.
FN Real quotient(Real dividend, Real divisor) {
  // This power of two takes the divisor into [2, 4), or makes it NaN if it is zero or not finite.
  Real scale = flipBits(infinity(), highBits(divisor, SIGN_BIT | INFINITE));
  Real scaled = divisor * scale;
  Real inverse = fma(NUMBER(-0.013864818), scaled, NUMBER(0.166377813));
  inverse = fma(inverse, scaled, NUMBER(-0.734835327));
  inverse = fma(inverse, scaled, NUMBER(1.41421139));

  // Newton's method takes those 8 bits to 25, and then to 50. The remainder mends the rest.
  Real negated = -scaled;
  Real miss = fma(negated, inverse, NUMBER(1.0));
  inverse = fma(inverse, fma(miss, miss, miss), inverse);
  if (WIDE != 0) inverse = fma(inverse, fma(negated, inverse, NUMBER(1.0)), inverse);
  Real estimate = dividend * inverse;
  return fma(fma(negated, estimate, dividend), inverse, estimate) * scale;
}

// Within 0.55 ulp, for x >= 0.
FN Real squareRoot(Real x) {
  Real halfExponent = roundDown(exponentOf(x) * NUMBER(0.5));
  Real scale = twoToThe(-halfExponent);
  Real scaled = x * scale * scale;  // in [1, 4)
  Real inverse = fma(NUMBER(0.00680953218), scaled, NUMBER(-0.0871871337));
  inverse = fma(inverse, scaled, NUMBER(0.435037613));
  inverse = fma(inverse, scaled, NUMBER(-1.08858573));
  inverse = fma(inverse, scaled, NUMBER(1.73123622));

  // Goldschmidt's method doubles those 8 bits each time, in the root and in half its inverse.
  Real root = scaled * inverse;
  inverse = inverse * NUMBER(0.5);
  Real miss = fma(-root, inverse, NUMBER(0.5));
  root = fma(root, miss, root);
  inverse = fma(inverse, miss, inverse);
  if (WIDE != 0) {
    miss = fma(-root, inverse, NUMBER(0.5));
    root = fma(root, miss, root);
    inverse = fma(inverse, miss, inverse);
  }
  root = fma(fma(-root, root, scaled), inverse, root) * twoToThe(halfExponent);
  return pick(isZeroReal(x), NUMBER(0.0), pick(isFinitePositive(x), root, infinity()));
}

STRUCT(Turn) {
  Real sine;
  Real cosine;
};

// Within 2.5 ulp for angles up to 100, and within 3 ulp of 1 up to the limit above.
FN Turn turnOf(Real angle) {
  Real rounded = fma(angle, NUMBER(0.6366197723675814), ROUNDER);
  Real quarters = rounded - ROUNDER;
  // A quarter turn in three parts. The first two are short, so that little is lost where fma does not fuse.
  Real t = fma(quarters, BY_PRECISION(NUMBER(-1.5707963267341256), NUMBER(-1.57080078125)), angle);
  t = fma(quarters, BY_PRECISION(NUMBER(-6.077100506303966e-11), NUMBER(4.453584551811218e-06)), t);
  t = fma(quarters, BY_PRECISION(NUMBER(-2.0222662487959506e-21), NUMBER(8.705515695504166e-10)), t);
  Mask inside = isBelow(magnitudeOf(angle),
                        MAGNITUDE_OF(EXPONENT_BIAS + BY_PRECISION(WIDE_ANGLE_BITS, NARROW_ANGLE_BITS)));
  t = pick(inside, t, infinity());

  Real square = t * t;
  Real sine;
  Real cosine;
  if (WIDE != 0) {
    sine = fma(NUMBER(1.5916480269048027e-10), square, NUMBER(-2.505110882200661e-08));
    sine = fma(sine, square, NUMBER(2.755731599143529e-06));
    sine = fma(sine, square, NUMBER(-0.00019841269836543094));
    sine = fma(sine, square, NUMBER(0.008333333333330806));
    cosine = fma(NUMBER(-1.1366796315958257e-11), square, NUMBER(2.0875866221528716e-09));
    cosine = fma(cosine, square, NUMBER(-2.7557315436140146e-07));
    cosine = fma(cosine, square, NUMBER(2.4801587293316418e-05));
    cosine = fma(cosine, square, NUMBER(-0.0013888888888880287));
  } else {
    sine = fma(NUMBER(2.72142393e-06), square, NUMBER(-0.00019839796));
    sine = fma(sine, square, NUMBER(0.00833333097));
    cosine = fma(NUMBER(2.44246148e-05), square, NUMBER(-0.00138872699));
  }
  sine = fma(sine, square, NUMBER(-0.16666666666666666));
  sine = fma(sine * square, t, t);
  cosine = fma(cosine, square, BY_PRECISION(NUMBER(0.04166666666666663), NUMBER(0.0416666456)));
  cosine = fma(fma(cosine, square, NUMBER(-0.5)), square, NUMBER(1.0));

  // A quarter turn takes (sine, cosine) to (cosine, -sine), and a half turn negates both.
  Mask even = isBelow(raisedLowBits(rounded, 0U, 1U), 1U);
  Int halfTurn = raisedLowBits(rounded, 30U, SIGN_BIT);
  Turn turn;
  turn.sine = flipBits(pick(even, sine, cosine), halfTurn);
  turn.cosine = flipBits(pick(even, cosine, -sine), halfTurn);
  return turn;
}

// e^x = 2^exponent * (1 + excess)
STRUCT(Growth) {
  Real exponent;
  Real excess;
};

FN Growth growthOf(Real x) {
  Growth growth;
  growth.exponent = fma(x, LOG2_E, ROUNDER) - ROUNDER;
  Real t = fma(growth.exponent, -LN2_TAIL, fma(growth.exponent, -LN2_HEAD, x));
  Real sum;
  if (WIDE != 0) {
    sum = fma(NUMBER(2.0914707069612355e-09), t, NUMBER(2.510524515390137e-08));
    sum = fma(sum, t, NUMBER(2.7557273594799413e-07));
    sum = fma(sum, t, NUMBER(2.755725533255441e-06));
    sum = fma(sum, t, NUMBER(2.480158732558584e-05));
    sum = fma(sum, t, NUMBER(0.00019841269874873975));
    sum = fma(sum, t, NUMBER(0.0013888888888883737));
    sum = fma(sum, t, NUMBER(0.00833333333332612));
    sum = fma(sum, t, NUMBER(0.04166666666666667));
    sum = fma(sum, t, NUMBER(0.1666666666666667));
  } else {
    sum = fma(NUMBER(0.00139262038), t, NUMBER(0.00836319476));
    sum = fma(sum, t, NUMBER(0.0416665561));
    sum = fma(sum, t, NUMBER(0.166665763));
  }
  growth.excess = fma(fma(sum, t, NUMBER(0.5)), t * t, t);
  return growth;
}

// Within 1.1 ulp, for a finite x. It is 0 below -708, or -86.5, where the denormal numbers are near.
FN Real exponential(Real x) {
  Growth growth = growthOf(x);
  // The largest results need a power of two that is one too large for the format.
  Real value = fma(growth.excess, NUMBER(2.0), NUMBER(2.0)) * twoToThe(growth.exponent - NUMBER(1.0));
  value = pick(isLess(x, BY_PRECISION(NUMBER(710.0), NUMBER(89.0))), value, infinity());
  return pick(isLess(x, BY_PRECISION(NUMBER(-708.0), NUMBER(-86.5))), NUMBER(0.0), value);
}

// Within 3 ulp, for a finite x. From 20 on it rounds to 1.
FN Real hyperbolicTangent(Real x) {
  Real size = absolute(x);
  size = pick(isLess(size, NUMBER(20.0)), size, NUMBER(20.0));
  Growth growth = growthOf(size + size);
  Real scale = twoToThe(growth.exponent);
  Real rise = fma(growth.excess, scale, scale - NUMBER(1.0));
  return flipBits(quotient(rise, rise + NUMBER(2.0)), highBits(x, SIGN_BIT));
}

// Of mantissa * 2^exponent, within 1.5 ulp. With s = f / (2 + f), ln(1 + f) = 2 atanh(s), and 2s = f - s * f.
FN Real logOfParts(Real mantissa, Real exponent) {
  Mask low = isLess(mantissa, NUMBER(1.4142135623730951));
  exponent = pick(low, exponent, exponent + NUMBER(1.0));
  Real f = pick(low, mantissa, mantissa * NUMBER(0.5)) - NUMBER(1.0);
  Real s = quotient(f, f + NUMBER(2.0));
  Real square = s * s;
  Real sum;
  if (WIDE != 0) {
    sum = fma(NUMBER(0.14616878919029822), square, NUMBER(0.15331686868638428));
    sum = fma(sum, square, NUMBER(0.1818289017031397));
    sum = fma(sum, square, NUMBER(0.22222211120449298));
    sum = fma(sum, square, NUMBER(0.2857142862606338));
    sum = fma(sum, square, NUMBER(0.3999999999989931));
  } else {
    sum = fma(NUMBER(0.295802772), square, NUMBER(0.399887741));
  }
  sum = fma(sum, square, BY_PRECISION(NUMBER(0.666666666666667), NUMBER(0.666666865)));
  return fma(exponent, LN2_HEAD, fma(s, fma(sum, square, -f), exponent * LN2_TAIL) + f);
}

FN Real naturalLog(Real x) {
  Real value = logOfParts(mantissaOf(x), exponentOf(x));
  return pick(both(isFinitePositive(x), opposite(isZeroReal(x))), value, infinity());
}

// Within 1.5 ulp, for x from -1 to 1.
FN Real arcTangent(Real x) {
  Real square = x * x;
  Real sum;
  if (WIDE != 0) {
    sum = fma(NUMBER(1.806195461861215e-05), square, NUMBER(-0.00019996189377901382));
    sum = fma(sum, square, NUMBER(0.0010496035084968515));
    sum = fma(sum, square, NUMBER(-0.0034958859739163094));
    sum = fma(sum, square, NUMBER(0.008368931178450162));
    sum = fma(sum, square, NUMBER(-0.015535152475414177));
    sum = fma(sum, square, NUMBER(0.023696731580048622));
    sum = fma(sum, square, NUMBER(-0.031277189066996385));
    sum = fma(sum, square, NUMBER(0.03749486812535247));
    sum = fma(sum, square, NUMBER(-0.04260356632601652));
    sum = fma(sum, square, NUMBER(0.04737749579527779));
    sum = fma(sum, square, NUMBER(-0.052579733342841106));
    sum = fma(sum, square, NUMBER(0.05881506877793656));
    sum = fma(sum, square, NUMBER(-0.06666564699289104));
    sum = fma(sum, square, NUMBER(0.07692298971033217));
    sum = fma(sum, square, NUMBER(-0.09090908590891934));
    sum = fma(sum, square, NUMBER(0.11111111093490827));
    sum = fma(sum, square, NUMBER(-0.14285714285384132));
    sum = fma(sum, square, NUMBER(0.1999999999999753));
    sum = fma(sum, square, NUMBER(-0.3333333333333333));
  } else {
    sum = fma(NUMBER(-0.00238699732), square, NUMBER(0.0135077714));
    sum = fma(sum, square, NUMBER(-0.035871539));
    sum = fma(sum, square, NUMBER(0.0625016944));
    sum = fma(sum, square, NUMBER(-0.0865688043));
    sum = fma(sum, square, NUMBER(0.110337641));
    sum = fma(sum, square, NUMBER(-0.142785687));
    sum = fma(sum, square, NUMBER(0.199997393));
    sum = fma(sum, square, NUMBER(-0.333333317));
  }
  return fma(sum * square, x, x);
}

// base^exponent for finite operands, given size = exp(exponent * ln|base|), which a base of zero does not
// need. A negative base must have a whole exponent.
FN Real signedPower(Real base, Real exponent, Real size) {
  Real pairs = exponent * NUMBER(0.5);
  Real ofNegative = pick(isEqual(roundDown(exponent), exponent), -size, infinity());
  ofNegative = pick(isEqual(roundDown(pairs), pairs), size, ofNegative);
  Real ofZero = pick(isLess(exponent, NUMBER(0.0)), infinity(), NUMBER(0.0));
  ofZero = pick(isEqual(exponent, NUMBER(0.0)), NUMBER(1.0), ofZero);
  return pick(isZeroReal(base), ofZero, pick(isLess(base, NUMBER(0.0)), ofNegative, size));
}
