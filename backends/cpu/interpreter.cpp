// Runs a formula's code. An instruction works on a whole block, so choosing it costs little beside doing it.
#include "backends/cpu/targets.hpp"

#define HWY_TARGET_INCLUDE "backends/cpu/interpreter.cpp"
#include <hwy/foreach_target.h>

#include "backends/cpu/prelude-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lyapunov::cpu::HWY_NAMESPACE {

template <class Scalar, int vectors = mostVectors>
struct Interpreter : Prelude<Scalar, vectors> {
  using Base = Prelude<Scalar, vectors>;
  using Base::both, Base::commonBits, Base::lesser, Base::exponentIn, Base::flipBits, Base::fma,
      Base::highBits, Base::isBelow, Base::isEqual, Base::isLess, Base::magnitudeOf, Base::opposite,
      Base::pick, Base::raisedLowBits, Base::roundDown, Base::splat, Base::toReal, Base::withMagnitude;
  using Int = typename Base::Int;
  using Mask = typename Base::Mask;
  using Real = typename Base::Real;
  static constexpr int WIDE = Base::wide ? 1 : 0;

  struct Block {
    Real* registers;
  };

  // clang-format off
#include "kernels/format.h"
#include "kernels/functions.h"
#include "kernels/execute.h"
#include "kernels/quick_step.h"
  // clang-format on

  FN void run(std::span<const formula::Instruction> instructions, Block block) {
    for (const auto& [op, to, operands] : instructions) {
      execute(&block, static_cast<int>(op), to, operands[0], operands[1], operands[2], operands[3]);
    }
  }

  /// GCC would copy 16 bytes at a time, and the next load of a whole vector would stall.
  FN void copy(const Real& from, Real& to) { EACH_VECTOR(to.vector[i] = from.vector[i]); }

  FN void runQuickSteps(const formula::Code& code, bool summed, void* state,
                        std::span<const std::uint32_t> offsets, const Real* terms, Real* registers) {
    using One = Interpreter<Scalar, 1>;
    const formula::StepCode& step = summed ? code.quick : code.warmup;
    const std::span<const formula::Instruction> instructions = code.quickStep(summed);
    const std::span<const int> termRegisters = code.terms;
    const Real& next = registers[step.next];
    const Real& slope = registers[code.quickSlope];
    const Real& watched = registers[step.watched];
    Real& x = registers[X_REGISTER];
    Quick& quick = *static_cast<Quick*>(state);
    copy(quick.x, x);
    for (const std::uint32_t offset : offsets) {
      const Real* term = &terms[offset / sizeof(Real)];
      for (const int index : termRegisters) copy(*term++, registers[index]);
      run(instructions, {registers});
      // A whole block at once would spill.
#pragma GCC unroll 8
      for (int i = 0; i < vectors; ++i) {
        typename One::Quick part{
            {}, {quick.product.vector[i]}, {quick.lowest.vector[i]}, {quick.kept.vector[i]}};
        One::takeQuickStep(&part, {next.vector[i]}, {slope.vector[i]}, {watched.vector[i]}, summed);
        x.vector[i] = part.x.vector[0];
        quick.product.vector[i] = part.product.vector[0];
        quick.lowest.vector[i] = part.lowest.vector[0];
        quick.kept.vector[i] = part.kept.vector[0];
      }
    }
    copy(x, quick.x);
  }
};

void interpret(std::span<const formula::Instruction> instructions, Prelude<double>::Real* registers) {
  Interpreter<double>::run(instructions, {registers});
}

void interpret(std::span<const formula::Instruction> instructions, Prelude<float>::Real* registers) {
  Interpreter<float>::run(instructions, {registers});
}

void interpretQuickSteps(const formula::Code& code, bool summed, void* quick,
                         std::span<const std::uint32_t> offsets, const Prelude<double>::Real* terms,
                         Prelude<double>::Real* registers) {
  Interpreter<double>::runQuickSteps(code, summed, quick, offsets, terms, registers);
}

void interpretQuickSteps(const formula::Code& code, bool summed, void* quick,
                         std::span<const std::uint32_t> offsets, const Prelude<float>::Real* terms,
                         Prelude<float>::Real* registers) {
  Interpreter<float>::runQuickSteps(code, summed, quick, offsets, terms, registers);
}

}  // namespace lyapunov::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
