// The shared kernels' vocabulary in C++. Highway compiles it once for each instruction set.
#if defined(LYAPUNOV_CPU_PRELUDE) == defined(HWY_TARGET_TOGGLE)
#ifdef LYAPUNOV_CPU_PRELUDE
#undef LYAPUNOV_CPU_PRELUDE
#else
#define LYAPUNOV_CPU_PRELUDE
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <span>
#include <type_traits>

#include "engine/formula/code.hpp"
#include "engine/formula/kernel_language.hpp"

// Written out, a block's vectors leave memory as soon as GCC inlines a function. With a loop over them it
// takes two thirds longer to make the same code.
#define AT_VECTOR(index, ...)                 \
  if constexpr ((index) < vectors) {          \
    [[maybe_unused]] constexpr int i = index; \
    __VA_ARGS__;                              \
  }
// clang-format off
#define EACH_VECTOR(...)                                                                                  \
  AT_VECTOR(0, __VA_ARGS__) AT_VECTOR(1, __VA_ARGS__) AT_VECTOR(2, __VA_ARGS__) AT_VECTOR(3, __VA_ARGS__) \
  AT_VECTOR(4, __VA_ARGS__) AT_VECTOR(5, __VA_ARGS__) AT_VECTOR(6, __VA_ARGS__) AT_VECTOR(7, __VA_ARGS__) \
  static_assert(vectors <= 8)
// clang-format on
#define BUILD_PACK(Pack, expression)            \
  Pack result;                                  \
  EACH_VECTOR(result.vector[i] = (expression)); \
  return result

HWY_BEFORE_NAMESPACE();
namespace lyapunov::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A Real is a block of pixels: a vector of neighbouring columns for each of several rows. An orbit and its
/// product make two chains a vector, and it takes eight chains to hide the latency of fma. Any more than the
/// registers hold would spill.
#if HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64
inline constexpr int mostVectors = 8;
#else
inline constexpr int mostVectors = 6;
#endif

template <class Scalar, int Vectors = mostVectors>
struct Prelude {
  static constexpr int vectors = Vectors;
  static constexpr bool wide = sizeof(Scalar) == 8;
  using D = hn::CappedTag<Scalar, 16>;
  using Bits = hn::RebindToUnsigned<D>;
  using Signed = hn::RebindToSigned<D>;
  using Word = hn::TFromD<Bits>;
  static constexpr int lanes = static_cast<int>(hn::MaxLanes(D()));
  /// A magnitude stays where it is in its Real: in a double, the upper word. Other integers are whole lanes.
  static constexpr int wordShift = wide ? 32 : 0;

  struct Mask {
    hn::Mask<D> vector[vectors];
  };

  struct Real {
    hn::Vec<D> vector[vectors];

    HWY_INLINE Real operator+(const Real& other) const {
      BUILD_PACK(Real, hn::Add(vector[i], other.vector[i]));
    }
    HWY_INLINE Real operator-(const Real& other) const {
      BUILD_PACK(Real, hn::Sub(vector[i], other.vector[i]));
    }
    HWY_INLINE Real operator*(const Real& other) const {
      BUILD_PACK(Real, hn::Mul(vector[i], other.vector[i]));
    }
    HWY_INLINE Real operator-() const { BUILD_PACK(Real, hn::Neg(vector[i])); }
  };

  struct Int {
    hn::Vec<Bits> vector[vectors];

    HWY_INLINE Int operator+(const Int& other) const { BUILD_PACK(Int, hn::Add(vector[i], other.vector[i])); }
  };

  FN hn::Vec<Bits> words(std::uint32_t value) {
    return hn::Set(Bits(), static_cast<Word>(Word{value} << wordShift));
  }

  FN Real splat(Scalar value) { BUILD_PACK(Real, hn::Set(D(), value)); }
  FN Int splatMagnitude(std::uint32_t value) { BUILD_PACK(Int, words(value)); }
  FN Int exponentIn(const Int& magnitude) {
    BUILD_PACK(Int, hn::ShiftRight<(wide ? 52 : 23)>(magnitude.vector[i]));
  }

  /// AVX2 has no 64-bit minimum, and a magnitude needs none.
#if HWY_TARGET == HWY_SCALAR
  using Halves = Bits;
#else
  using Halves = hn::Repartition<std::int32_t, D>;
#endif
  FN hn::Vec<Halves> halves(const Int& value, int i) { return hn::BitCast(Halves(), value.vector[i]); }
  FN Int lesser(const Int& left, const Int& right) {
    BUILD_PACK(Int, hn::BitCast(Bits(), hn::Min(halves(left, i), halves(right, i))));
  }
  FN Int greater(const Int& left, const Int& right) {
    BUILD_PACK(Int, hn::BitCast(Bits(), hn::Max(halves(left, i), halves(right, i))));
  }

  FN Real fma(const Real& left, const Real& right, const Real& addend) {
    BUILD_PACK(Real, hn::MulAdd(left.vector[i], right.vector[i], addend.vector[i]));
  }

  /// Placed in the mantissa of this power of two, an integer is added to it exactly. In f32 it must be
  /// below 2^23.
  FN Real toReal(const Int& value) {
    const auto power = hn::Set(D(), static_cast<Scalar>(wide ? 0x1p52 : 0x1p23));
    BUILD_PACK(Real, hn::Sub(hn::Or(hn::BitCast(D(), value.vector[i]), power), power));
  }

  FN Int highBits(const Real& x, std::uint32_t mask) {
    BUILD_PACK(Int, hn::And(hn::BitCast(Bits(), x.vector[i]), words(mask)));
  }

  FN Int magnitudeOf(const Real& x) { return highBits(x, 0x7fffffffU); }

  FN Int commonBits(const Int& bits, const Real& x) {
    BUILD_PACK(Int, hn::And(bits.vector[i], hn::BitCast(Bits(), x.vector[i])));
  }

  FN Int raisedLowBits(const Real& x, std::uint32_t shift, std::uint32_t mask) {
    const int places = wordShift + static_cast<int>(shift);
    BUILD_PACK(Int, hn::And(hn::ShiftLeftSame(hn::BitCast(Bits(), x.vector[i]), places), words(mask)));
  }

  FN Real flipBits(const Real& x, const Int& high) {
    BUILD_PACK(Real, hn::Xor(x.vector[i], hn::BitCast(D(), high.vector[i])));
  }

  FN Real roundDown(const Real& x) { BUILD_PACK(Real, hn::Floor(x.vector[i])); }

  FN Real withMagnitude(const Real& x, std::uint32_t magnitude) {
    const auto mantissa = hn::BitCast(D(), hn::Set(Bits(), hwy::MantissaMask<Scalar>()));
    BUILD_PACK(Real, hn::OrAnd(hn::BitCast(D(), words(magnitude)), x.vector[i], mantissa));
  }

  FN Mask isBelow(const Int& value, std::uint32_t limit) {
    const auto bound = hn::BitCast(Signed(), words(limit));
    BUILD_PACK(Mask, hn::RebindMask(D(), hn::Lt(hn::BitCast(Signed(), value.vector[i]), bound)));
  }

  FN Mask sameBits(const Real& left, const Real& right) {
    BUILD_PACK(Mask, hn::RebindMask(D(), hn::Eq(hn::BitCast(Bits(), left.vector[i]),
                                                hn::BitCast(Bits(), right.vector[i]))));
  }

  FN Mask isEqual(const Real& left, const Real& right) {
    BUILD_PACK(Mask, hn::Eq(left.vector[i], right.vector[i]));
  }
  FN Mask isLess(const Real& left, const Real& right) {
    BUILD_PACK(Mask, hn::Lt(left.vector[i], right.vector[i]));
  }
  FN Mask everyLane(bool value) { BUILD_PACK(Mask, hn::FirstN(D(), value ? lanes : 0)); }
  FN Mask both(const Mask& left, const Mask& right) {
    BUILD_PACK(Mask, hn::And(left.vector[i], right.vector[i]));
  }
  FN Mask either(const Mask& left, const Mask& right) {
    BUILD_PACK(Mask, hn::Or(left.vector[i], right.vector[i]));
  }
  FN Mask opposite(const Mask& mask) { BUILD_PACK(Mask, hn::Not(mask.vector[i])); }

  FN Real pick(const Mask& mask, const Real& yes, const Real& no) {
    BUILD_PACK(Real, hn::IfThenElse(mask.vector[i], yes.vector[i], no.vector[i]));
  }

  FN bool anyOf(const Mask& mask) {
    auto any = mask.vector[0];
    EACH_VECTOR(any = hn::Or(any, mask.vector[i]));
    return !hn::AllFalse(D(), any);
  }
};

/// Carries out a formula's instructions on a block. It is in interpreter.cpp, which compiles beside the
/// kernels.
void interpret(std::span<const formula::Instruction> instructions, Prelude<double>::Real* registers);
void interpret(std::span<const formula::Instruction> instructions, Prelude<float>::Real* registers);
/// Takes a map's steps from `quick`, a Quick of kernels/quick_step.h. Each has the terms that lie its offset,
/// in bytes, past `terms`.
void interpretQuickSteps(const formula::Code& code, bool summed, void* quick,
                         std::span<const std::uint32_t> offsets, const Prelude<double>::Real* terms,
                         Prelude<double>::Real* registers);
void interpretQuickSteps(const formula::Code& code, bool summed, void* quick,
                         std::span<const std::uint32_t> offsets, const Prelude<float>::Real* terms,
                         Prelude<float>::Real* registers);

}  // namespace lyapunov::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
