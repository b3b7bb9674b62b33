// The shared kernels' vocabulary in GLSL. A Real is LANES neighbouring pixels of one column.

#extension GL_EXT_control_flow_attributes : require

#if WIDE
#define Scalar double
#define Four dvec4
#else
#define Scalar float
#define Four vec4
#endif

// GLSL cannot paste a suffix onto a number, so the build adds `lf` to every number with a point as it
// joins these files. It also turns each arrow into a dot.
#define LITERAL(number) Scalar(number)

#if LANES == 1
#define Lanes Scalar
#define Int uint
#define Mask bool
#define LANE(value, lane) value
#define FROM_LANES(Type, each) Type(each(0))
#elif LANES == 2
#if WIDE
#define Lanes dvec2
#else
#define Lanes vec2
#endif
#define Int uvec2
#define Mask bvec2
#define LANE(value, lane) value[lane]
#define FROM_LANES(Type, each) Type(each(0), each(1))
#else
#define Lanes Four
#define Int uvec4
#define Mask bvec4
#define LANE(value, lane) value[lane]
#define FROM_LANES(Type, each) Type(each(0), each(1), each(2), each(3))
#endif
#define EACH_LANE [[unroll]] for (int lane = 0; lane < LANES; ++lane)

// `precise` forbids contraction and reordering, but reaches only as far as the function that says it. As part
// of the type it covers every variable, member, parameter and result.
#define Real precise Lanes

#define FN
#define STRUCT(Name) struct Name
#define INOUT(Type) precise inout Type
#define REF(member) member
#define LOCAL(Type, name) precise Type name
#define PROTOTYPE(signature) signature
#define TO_SCALAR(value) Scalar(value)
#define UNSIGNED uint
#define TO_INT(value) int(value)
#define TO_UNSIGNED(value) uint(value)
#define UNROLL [[unroll]]
#define ROLLED [[dont_unroll]]
#define ABSOLUTE(x) abs(x)
#define ABSOLUTE_IS_FREE true
#define FREE_ABSOLUTE(x) ABSOLUTE(x)

uint highProduct(uint left, uint right) {
  uint high;
  uint low;
  umulExtended(left, right, high, low);
  return high;
}

Real splat(Scalar value) { return Lanes(value); }
Int splatMagnitude(uint value) { return Int(value); }
Int exponentIn(Int magnitude) { return magnitude >> (WIDE != 0 ? 20U : 23U); }
Real toReal(Int value) { return Lanes(value); }
Int lesser(Int left, Int right) { return min(left, right); }
Int greater(Int left, Int right) { return max(left, right); }
Real pick(Mask mask, Real yes, Real no) { return mix(no, yes, mask); }
Mask everyLane(bool value) { return Mask(value); }

// A number's high word holds its sign and exponent. In f32 it is the low word too. These have no loops over
// lanes, since Mesa's time to compile a shader grows with the square of its loops.
#if WIDE
#define LOW_WORD(lane) unpackDouble2x32(LANE(x, lane)).x
#define HIGH_WORD(lane) unpackDouble2x32(LANE(x, lane)).y
#define JOINED_WORDS(lane) packDouble2x32(uvec2(LOW_WORD(lane), LANE(high, lane)))
Int lowWords(Real x) { return FROM_LANES(Int, LOW_WORD); }
Int highWords(Real x) { return FROM_LANES(Int, HIGH_WORD); }
Real withHighWords(Real x, Int high) { return FROM_LANES(Lanes, JOINED_WORDS); }
#define MANTISSA_BITS 0xfffffU
#else
Int lowWords(Real x) { return floatBitsToUint(x); }
Int highWords(Real x) { return floatBitsToUint(x); }
Real withHighWords(Real x, Int high) { return uintBitsToFloat(high); }
#define MANTISSA_BITS 0x7fffffU
#endif

Int highBits(Real x, uint mask) { return highWords(x) & mask; }
Int magnitudeOf(Real x) { return highBits(x, 0x7fffffffU); }
Int commonBits(Int bits, Real x) { return bits & highWords(x); }
Int raisedLowBits(Real x, uint shift, uint mask) { return lowWords(x) << shift & mask; }
Real flipBits(Real x, Int high) { return withHighWords(x, highWords(x) ^ high); }
Real withMagnitude(Real x, uint magnitude) {
  return withHighWords(x, highBits(x, MANTISSA_BITS) | magnitude);
}
Real roundDown(Real x) { return floor(x); }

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

Mask sameBits(Real left, Real right) {
  return isBelow((highWords(left) ^ highWords(right)) | (lowWords(left) ^ lowWords(right)), 1U);
}
