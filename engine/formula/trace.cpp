#include "engine/formula/trace.hpp"

#include <bit>
#include <stdexcept>
#include <type_traits>

#include "engine/formula/kernel_language.hpp"
#include "engine/formula/recording.hpp"

namespace lyapunov::formula {
namespace {

// The kernels' functions become ordinary members, so that a constant finds its recording.
#pragma push_macro("FN")
#undef FN
#define FN

/// A prelude that records each operation in place of doing it.
template <class Scalar>
class Recorder {
 public:
  explicit Recorder(const Code& code, bool hasLesserSize = false)
      : code_(code), recording_(WIDE != 0, hasLesserSize), registers_(code.registers) {
    for (int index = 0; index < code.firstUniform + code.uniforms; ++index)
      registers_[index] = given(index < code.firstUniform ? State : Uniform, index);
  }

  Trace quickStep(bool summed) {
    Quick quick{given(State, 0), given(State, 1), given(State, 2), given(State, 3)};
    for (int index = 0; index < std::ssize(code_.terms); ++index)
      registers_[code_.terms[index]] = given(Term, index);
    run(code_.quickStep(summed));
    const StepCode& step = summed ? code_.quick : code_.warmup;
    takeQuickStep(&quick, registers_[step.next], registers_[code_.quickSlope], registers_[step.watched],
                  summed);
    return recording_.finish(
        {{0, quick.x.id}, {1, quick.product.id}, {2, quick.lowest.id}, {3, quick.kept.id}});
  }

  Trace part(int index) {
    if (index == PART_STEP || index == PART_WARM_STEP) registers_[RATE_REGISTER] = given(Term, 0);
    run(code_.part(index));
    std::map<int, int> results;
    for (const Instruction& instruction : code_.part(index)) {
      if (instruction.result < code_.firstUniform)
        results[instruction.result] = registers_[instruction.result].id;
    }
    return recording_.finish(results);
  }

 private:
  using enum Primitive;
  static constexpr int WIDE = sizeof(Scalar) == 8 ? 1 : 0;
  using Bits = std::conditional_t<WIDE != 0, std::uint64_t, std::uint32_t>;
  static constexpr unsigned wordShift = 32 * WIDE;
  static constexpr unsigned mantissaBits = WIDE != 0 ? 52 : 23;

  struct Real {
    Recording* recording = nullptr;
    int id = -1;

    Real with(Primitive kind, Real other) const { return {recording, recording->apply(kind, id, other.id)}; }
    Real operator+(Real other) const { return with(Add, other); }
    Real operator-(Real other) const { return with(Subtract, other); }
    Real operator*(Real other) const { return with(Multiply, other); }
    Real operator-() const { return {recording, recording->negated(id)}; }
  };
  using Int = Real;

  /// It holds where each comparison has the outcome beside it.
  using Mask = std::vector<std::pair<Real, bool>>;

  struct Block {
    Real* registers;
  };

  Real valueOf(int id) { return {&recording_, id}; }
  Real given(Primitive kind, int index) { return valueOf(recording_.given(kind, index)); }
  Real bits(Bits value) { return valueOf(recording_.constant(value)); }
  Real words(std::uint32_t value) { return bits(Bits{value} << wordShift); }

  Real splat(Scalar value) { return bits(std::bit_cast<Bits>(value)); }
  Real fma(Real left, Real right, Real addend) {
    return valueOf(recording_.apply(Fma, left.id, right.id, addend.id));
  }
  Real roundDown(Real x) { return x.with(Floor, {}); }
  Real toReal(Int value) {
    const Real power = splat(static_cast<Scalar>(Bits{1} << mantissaBits));
    return value.with(Or, power) - power;
  }

  Int highBits(Real x, std::uint32_t mask) { return x.with(And, words(mask)); }
  Int magnitudeOf(Real x) { return highBits(x, 0x7fffffffU); }
  Int exponentIn(Int magnitude) {
    return valueOf(recording_.shifted(ShiftRight, magnitude.id, mantissaBits));
  }
  Int raisedLowBits(Real x, std::uint32_t shift, std::uint32_t mask) {
    return highBits(valueOf(recording_.shifted(ShiftLeft, x.id, wordShift + shift)), mask);
  }
  Int commonBits(Int kept, Real x) { return kept.with(And, x); }
  Int lesser(Int left, Int right) { return left.with(Lesser, right); }
  Real flipBits(Real x, Int high) { return x.with(Xor, high); }
  Real withMagnitude(Real x, std::uint32_t magnitude) {
    return x.with(And, bits((Bits{1} << mantissaBits) - 1)).with(Or, words(magnitude));
  }

  Mask isEqual(Real left, Real right) { return {{left.with(IsEqual, right), true}}; }
  Mask isLess(Real left, Real right) { return {{left.with(IsLess, right), true}}; }
  Mask isBelow(Int value, std::uint32_t limit) {
    return {{value.with(IsAbove, bits((Bits{limit} << wordShift) - 1)), false}};
  }
  Mask both(Mask left, const Mask& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
  }
  /// The functions negate only single comparisons.
  Mask opposite(const Mask& mask) {
    if (mask.size() != 1) throw std::logic_error("a recorded mask is the opposite of several comparisons");
    return {{mask[0].first, !mask[0].second}};
  }
  Real pick(const Mask& mask, Real yes, Real no) {
    for (const auto& [comparison, outcome] : mask)
      yes = valueOf(recording_.apply(Pick, comparison.id, (outcome ? yes : no).id, (outcome ? no : yes).id));
    return yes;
  }

  // clang-format off
#include "kernels/format.h"
#include "kernels/functions.h"
#include "kernels/execute.h"
#include "kernels/quick_step.h"
  // clang-format on

  void run(std::span<const Instruction> instructions) {
    Block block{registers_.data()};
    for (const auto& [op, to, from] : instructions)
      execute(&block, static_cast<int>(op), to, from[0], from[1], from[2], from[3]);
  }

  const Code& code_;
  Recording recording_;
  std::vector<Real> registers_;
};

#pragma pop_macro("FN")

}  // namespace

Trace traceOfQuickStep(const Code& code, bool summed, bool wide, bool hasLesserSize) {
  return wide ? Recorder<double>(code, hasLesserSize).quickStep(summed)
              : Recorder<float>(code, hasLesserSize).quickStep(summed);
}

Trace traceOfPart(const Code& code, int part, bool wide) {
  return wide ? Recorder<double>(code).part(part) : Recorder<float>(code).part(part);
}

Arithmetic arithmeticIn(const Trace& trace) {
  Arithmetic count;
  for (const Operation& operation : trace) {
    const Primitive kind = operation.kind;
    count.products += kind >= Primitive::Multiply && kind <= Primitive::NegatedFma ? 1 : 0;
    count.sums += kind == Primitive::Add || kind == Primitive::Subtract ? 1 : 0;
  }
  return count;
}

}  // namespace lyapunov::formula
