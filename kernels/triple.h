// A place, a direction or a colour.

STRUCT(Triple) {
  Real x;
  Real y;
  Real z;
};

FN Triple tripleOf(Real x, Real y, Real z) {
  Triple result;
  result.x = x;
  result.y = y;
  result.z = z;
  return result;
}

FN Triple evenly(Real value) { return tripleOf(value, value, value); }

FN Triple scaledBy(Triple a, Real factor) { return tripleOf(a.x * factor, a.y * factor, a.z * factor); }

FN Triple eachTimes(Triple a, Triple b) { return tripleOf(a.x * b.x, a.y * b.y, a.z * b.z); }

// a + b * factor
FN Triple plusScaled(Triple a, Triple b, Real factor) {
  return tripleOf(fma(b.x, factor, a.x), fma(b.y, factor, a.y), fma(b.z, factor, a.z));
}

FN Triple blendOf(Triple from, Triple to, Real share) {
  return plusScaled(scaledBy(from, NUMBER(1.0) - share), to, share);
}

FN Triple pickTriple(Mask mask, Triple yes, Triple no) {
  return tripleOf(pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z));
}

FN Real dotOf(Triple a, Triple b) { return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z)); }

// For x > 0.
FN Real inverseRoot(Real x) { return quotient(NUMBER(1.0), squareRoot(x)); }

// Zero stays zero.
FN Triple unitOf(Triple a) { return scaledBy(a, inverseRoot(larger(dotOf(a, a), powerOfTwo(-100)))); }

FN Real within(Real x, Real least, Real most) { return smaller(larger(x, least), most); }

FN Real fractionOf(Real x) { return x - roundDown(x); }
