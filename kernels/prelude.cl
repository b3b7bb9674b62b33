// The shared kernels' vocabulary in OpenCL C. A Real is LANES neighbouring pixels of one column.

#pragma OPENCL FP_CONTRACT OFF

#define JOIN_NOW(left, right) left##right
#define JOIN(left, right) JOIN_NOW(left, right)
#if LANES == 1
#define OF_LANES(name) name
#define LOAD_LANES(address) (*(address))
#define STORE_LANES(value, address) (*(address) = (value))
#else
#define OF_LANES(name) JOIN(name, LANES)
#define LOAD_LANES(address) JOIN(vload, LANES)(0, address)
#define STORE_LANES(value, address) JOIN(vstore, LANES)(value, 0, address)
#endif

#if WIDE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SCALAR double
#define BITS ulong
#define SIGNED_BITS long
#define LITERAL(number) number
#define WORD_SHIFT 32
#define MANTISSA_BITS 0xfffffffffffffUL
#else
#define SCALAR float
#define BITS uint
#define SIGNED_BITS int
#define LITERAL(number) JOIN(number, f)
#define WORD_SHIFT 0
#define MANTISSA_BITS 0x7fffffU
#endif

typedef SCALAR Scalar;
typedef OF_LANES(SCALAR) Real;
typedef OF_LANES(uint) Int;
typedef OF_LANES(SIGNED_BITS) Mask;
#define CONVERT(type, value) JOIN(convert_, OF_LANES(type))(value)
#define REINTERPRET(type, value) JOIN(as_, OF_LANES(type))(value)

#define FN static inline __attribute__((always_inline))
#define STRUCT(Name)        \
  typedef struct Name Name; \
  struct Name
#define TO_SCALAR(value) ((Scalar)(value))
#define UNSIGNED uint
#define TO_INT(value) ((int)(value))
#define TO_UNSIGNED(value) ((uint)(value))
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("nounroll")
#define INOUT(Type) Type*
#define REF(member) (&(member))
#define LOCAL(Type, name) Type name[1]
#define PROTOTYPE(signature) FN signature

// A GPU takes an operand's absolute value at no cost. Elsewhere FREE_ABSOLUTE leaves the value as it is.
#define ABSOLUTE(x) fabs(x)
#define ABSOLUTE_IS_FREE (LANES <= 4)
#define FREE_ABSOLUTE(x) (ABSOLUTE_IS_FREE ? ABSOLUTE(x) : (x))

FN uint highProduct(uint left, uint right) { return mul_hi(left, right); }
FN Real splat(Scalar value) { return (Real)(value); }
FN Int splatMagnitude(uint value) { return (Int)(value); }
FN Int exponentIn(Int magnitude) { return magnitude >> (WIDE != 0 ? 20U : 23U); }
FN Real toReal(Int value) { return CONVERT(SCALAR, value); }
FN Int lesser(Int left, Int right) { return min(left, right); }
FN Int greater(Int left, Int right) { return max(left, right); }

FN Real withMagnitude(Real x, uint magnitude) {
  return REINTERPRET(SCALAR, (REINTERPRET(BITS, x) & MANTISSA_BITS) | (BITS)magnitude << WORD_SHIFT);
}

// A number's high word holds its sign and exponent. In f32 it is the low word too.
FN Int highBits(Real x, uint mask) { return CONVERT(uint, REINTERPRET(BITS, x) >> WORD_SHIFT) & mask; }
FN Int magnitudeOf(Real x) { return highBits(x, 0x7fffffffU); }
FN Int commonBits(Int bits, Real x) { return bits & highBits(x, 0xffffffffU); }
FN Int raisedLowBits(Real x, uint shift, uint mask) {
  return CONVERT(uint, REINTERPRET(BITS, x)) << shift & mask;
}
FN Real flipBits(Real x, Int high) {
  return REINTERPRET(SCALAR, REINTERPRET(BITS, x) ^ CONVERT(BITS, high) << WORD_SHIFT);
}
FN Real roundDown(Real x) { return floor(x); }

// A true comparison gives 1 between scalars and -1 between vectors; the logical operators take both.
FN Mask isEqual(Real left, Real right) { return left == right; }
FN Mask isLess(Real left, Real right) { return left < right; }
FN Mask sameBits(Real left, Real right) { return REINTERPRET(BITS, left) == REINTERPRET(BITS, right); }
FN Mask isBelow(Int value, uint limit) { return CONVERT(SIGNED_BITS, value < limit); }
FN Mask everyLane(bool value) { return (Mask)(value ? -1 : 0); }
FN Mask both(Mask left, Mask right) { return left & right; }
FN Mask either(Mask left, Mask right) { return left | right; }
FN Mask opposite(Mask mask) { return !mask; }
FN Real pick(Mask mask, Real yes, Real no) { return select(no, yes, mask); }
#if LANES == 1
FN bool anyOf(Mask mask) { return mask != 0; }
#else
FN bool anyOf(Mask mask) { return any(mask); }
#endif
