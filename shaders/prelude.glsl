// The shared kernels' vocabulary in GLSL. A Real is LANES neighbouring pixels of one column.

#extension GL_EXT_control_flow_attributes : require

#if WIDE
#define Scalar double
#else
#define Scalar float
#endif

// GLSL cannot paste a suffix onto a number, so the build adds `lf` to each literal as it joins these files.
#define LITERAL(number) Scalar(number)

#if LANES == 1
#define Lanes Scalar
#define Int uint
#define Mask bool
#define LANE(value, lane) value
#elif LANES == 2
#if WIDE
#define Lanes dvec2
#else
#define Lanes vec2
#endif
#define Int uvec2
#define Mask bvec2
#define LANE(value, lane) value[lane]
#else
#if WIDE
#define Lanes dvec4
#else
#define Lanes vec4
#endif
#define Int uvec4
#define Mask bvec4
#define LANE(value, lane) value[lane]
#endif
#define EACH_LANE [[unroll]] for (int lane = 0; lane < LANES; ++lane)

// `precise` forbids contraction and reordering, but reaches only as far as the function that says it. As part
// of the type it covers every variable, member, parameter and result.
#define Real precise Lanes

#define FN
#define STRUCT(Name) struct Name
#define INOUT(Type) precise inout Type
#define REF(name) name
#define LOCAL(Type, name) precise Type name
#define UNUSED(name)
#define TO_SCALAR(value) Scalar(value)
#define TO_UNSIGNED(value) uint(value)
#define UNROLL [[unroll]]

Real splat(Scalar value) { return Lanes(value); }
Int splatMagnitude(uint value) { return Int(value); }
Int exponentIn(Int magnitude) { return magnitude >> (WIDE != 0 ? 20U : 23U); }
Real toReal(Int value) { return Lanes(value); }
Int lesser(Int left, Int right) { return min(left, right); }
Int greater(Int left, Int right) { return max(left, right); }
Real pick(Mask mask, Real yes, Real no) { return mix(no, yes, mask); }
Mask everyLane(bool value) { return Mask(value); }

#if WIDE
uvec2 wordsOf(Scalar x) { return unpackDouble2x32(x); }
Scalar fromWords(uvec2 words) { return packDouble2x32(words); }
#define MANTISSA_BITS 0xfffffU
#else
uvec2 wordsOf(Scalar x) { return uvec2(0U, floatBitsToUint(x)); }
Scalar fromWords(uvec2 words) { return uintBitsToFloat(words.y); }
#define MANTISSA_BITS 0x7fffffU
#endif

// A number's high word holds its sign and exponent. In f32 it is the low word too.
Int highBits(Real x, uint mask) {
  Int result;
  EACH_LANE LANE(result, lane) = wordsOf(LANE(x, lane)).y & mask;
  return result;
}

Int magnitudeOf(Real x) { return highBits(x, 0x7fffffffU); }

Int raisedLowBits(Real x, uint shift, uint mask) {
  Int result;
  EACH_LANE LANE(result, lane) = wordsOf(LANE(x, lane))[1 - WIDE] << shift & mask;
  return result;
}

Real flipBits(Real x, Int high) {
  EACH_LANE LANE(x, lane) = fromWords(wordsOf(LANE(x, lane)) ^ uvec2(0U, LANE(high, lane)));
  return x;
}

Real roundDown(Real x) { return floor(x); }

Real withMagnitude(Real x, uint magnitude) {
  EACH_LANE {
    uvec2 words = wordsOf(LANE(x, lane));
    LANE(x, lane) = fromWords(uvec2(words.x, (words.y & MANTISSA_BITS) | magnitude));
  }
  return x;
}

Mask sameBits(Real left, Real right) {
  Mask result;
  EACH_LANE LANE(result, lane) = wordsOf(LANE(left, lane)) == wordsOf(LANE(right, lane));
  return result;
}

Mask both(Mask left, Mask right) { return mix(Mask(false), right, left); }
Mask either(Mask left, Mask right) { return mix(right, Mask(true), left); }

#if LANES == 1
Mask isEqual(Real left, Real right) { return left == right; }
Mask isLess(Real left, Real right) { return left < right; }
Mask isBelow(Int value, uint limit) { return value < limit; }
Mask opposite(Mask mask) { return !mask; }
bool anyOf(Mask mask) { return mask; }
#else
Mask isEqual(Real left, Real right) { return equal(left, right); }
Mask isLess(Real left, Real right) { return lessThan(left, right); }
Mask isBelow(Int value, uint limit) { return lessThan(value, Int(limit)); }
Mask opposite(Mask mask) { return not(mask); }
bool anyOf(Mask mask) { return any(mask); }
#endif
