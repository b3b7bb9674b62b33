// Steps an orbit and multiplies its slopes. A sum of logarithms is the logarithm of a product, so no
// logarithm is taken here: now and then the product's binary exponent moves into an integer.

// Known when a GPU kernel is built, so that its loops unroll and its coefficients stay in registers.
#define PERIOD (UNROLLED ? FIXED_PERIOD : LAUNCH.period)
#define LAP (UNROLLED ? FIXED_LAP : LAUNCH.lap)
#define CHUNK (UNROLLED ? FIXED_CHUNK : LAUNCH.chunk)

#define CAREFUL (FORM == FORM_CAREFUL || FORM == FORM_FORMULA)

// A step at most doubles the product, so it starts as high as a chunk allows and has all the range to fall
// through. One that ends a chunk below SAFE_MAGNITUDE may have been denormal on the way. Given a
// constant to start from, NVIDIA's compiler takes two operations to renormalise a mantissa, not one.
#define START_EXPONENT (2 * EXPONENT_BIAS - LAUNCH.chunk - 1)
#define SAFE_MAGNITUDE (CAREFUL ? LEAST_NORMAL : MAGNITUDE_OF(CHUNK + 2))

// An orbit, and its slopes since the start of a segment: mantissaOf(product) * 2^(exponents - bias).
STRUCT(Orbit) {
  Real z;  // s * (1/2 - x) in the fast form, -x in the plain form and x in the careful one
  Real product;
  Int exponents;
  int bias;
  Int least;  // the extreme magnitudes seen
  Int most;
};

FN Real tableValue(INOUT(Block) block, int entry) {
  Real row = rowEntry(REF(block), entry);
  Real column = columnEntry(REF(block), entry);
  if (FORM == FORM_FAST) return row * column;
  return row + column;
}

FN void storeCoefficients(INOUT(Block) block) {
  if (UNROLLED) {
    UNROLL for (int letter = 0; letter < FIXED_PERIOD; ++letter) {
      COEFFICIENTS[letter] = tableValue(REF(block), letter);
    }
  } else if (STORED) {
    for (int letter = 0; letter < PERIOD; ++letter) COEFFICIENTS[letter] = tableValue(REF(block), letter);
  }
}

FN void openSegment(INOUT(Block) block, INOUT(Orbit) orbit) {
  orbit.product = withMagnitude(NUMBER(1.0), MAGNITUDE_OF(START_EXPONENT));
  orbit.exponents = splatMagnitude(0U);
  orbit.bias = 0;
  orbit.least = splatMagnitude(INFINITE);
  orbit.most = splatMagnitude(0U);
}

FN void absorbExponent(INOUT(Orbit) orbit, Real factor, int bias) {
  Int magnitude = magnitudeOf(factor);
  orbit.exponents = orbit.exponents + exponentIn(magnitude);
  orbit.bias += bias;
  orbit.least = lesser(orbit.least, magnitude);
  if (FORM != FORM_FAST) orbit.most = greater(orbit.most, magnitude);
}

// The fast and plain forms leave known factors out of the slope; finishedExponent puts them back. Their signs
// are chosen so that nothing is negated, which costs an operation in GLSL.
FN void takeStep(INOUT(Block) block, INOUT(Orbit) orbit, Real coefficient, bool summed) {
  if (FORM == FORM_FAST) {
    if (summed) orbit.product = orbit.product * orbit.z;
    orbit.z = fma(orbit.z, orbit.z, coefficient);
  } else if (FORM == FORM_PLAIN) {
    if (summed) orbit.product = orbit.product * (NUMBER(0.5) + orbit.z);
    orbit.z = coefficient * fma(orbit.z, orbit.z, orbit.z);
  } else {
    Step taken = mapStep(REF(block), orbit.z, coefficient, summed);
    orbit.z = taken.next;
    if (summed) {
      absorbExponent(REF(orbit), taken.slope, EXPONENT_BIAS);
      orbit.product = orbit.product * mantissaOf(taken.slope);
    }
  }
}

FN void renormalise(INOUT(Block) block, INOUT(Orbit) orbit) {
  absorbExponent(REF(orbit), orbit.product, START_EXPONENT);
  orbit.product = withMagnitude(orbit.product, MAGNITUDE_OF(START_EXPONENT));
}
