// Multiplies an orbit's slopes. A sum of logarithms is the logarithm of a product, so no logarithm is taken
// here: now and then the product's binary exponent moves into an integer.

// A step at most doubles the product, so it starts as high as a chunk allows and has all the range to fall
// through. Given a constant to start from, NVIDIA's compiler takes two operations to renormalise a mantissa,
// not one.
#define START_EXPONENT (2 * EXPONENT_BIAS - LAUNCH.chunk - 1)

// Once renormalised, it stands for mantissaOf(value) * 2^(exponents - bias).
STRUCT(Product) {
  Real value;
  Int exponents;
  int bias;
  Int least;  // the extreme magnitudes absorbed
  Int most;
};

FN void startProduct(INOUT(Block) block, INOUT(Product) product) {
  product->value = withMagnitude(NUMBER(1.0), MAGNITUDE_OF(START_EXPONENT));
  product->exponents = splatMagnitude(0U);
  product->bias = 0;
  product->least = splatMagnitude(INFINITE);
  product->most = splatMagnitude(0U);
}

FN void absorbMagnitude(INOUT(Product) product, Int magnitude, int bias) {
  product->exponents = product->exponents + exponentIn(magnitude);
  product->bias += bias;
  product->least = lesser(product->least, magnitude);
  product->most = greater(product->most, magnitude);
}

FN void absorbExponent(INOUT(Product) product, Real factor, int bias) {
  absorbMagnitude(product, magnitudeOf(factor), bias);
}

FN void renormaliseFrom(INOUT(Block) block, INOUT(Product) product, Int magnitude) {
  absorbMagnitude(product, magnitude, START_EXPONENT);
  product->value = withMagnitude(product->value, MAGNITUDE_OF(START_EXPONENT));
}

FN void renormalise(INOUT(Block) block, INOUT(Product) product) {
  renormaliseFrom(block, product, magnitudeOf(product->value));
}

FN Real wholeBitsOf(INOUT(Product) product) { return toReal(product->exponents) - WHOLE(product->bias); }
