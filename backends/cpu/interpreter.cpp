// Runs a formula's code. An instruction works on a whole block, so choosing it costs little beside doing it.
#include "backends/cpu/targets.hpp"

#define HWY_TARGET_INCLUDE "backends/cpu/interpreter.cpp"
#include <hwy/foreach_target.h>

#include "backends/cpu/prelude-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lyapunov::cpu::HWY_NAMESPACE {

template <class Scalar>
struct Interpreter : Prelude<Scalar> {
  using Base = Prelude<Scalar>;
  using Base::both, Base::exponentIn, Base::flipBits, Base::fma, Base::highBits, Base::isBelow, Base::isEqual,
      Base::isLess, Base::magnitudeOf, Base::opposite, Base::pick, Base::raisedLowBits, Base::roundDown,
      Base::splat, Base::toReal, Base::withMagnitude;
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
  // clang-format on

  FN void run(std::span<const formula::Instruction> instructions, Block block) {
    for (const auto& [op, to, operands] : instructions) {
      execute(&block, static_cast<int>(op), to, operands[0], operands[1], operands[2], operands[3]);
    }
  }
};

void interpret(std::span<const formula::Instruction> instructions, Prelude<double>::Real* registers) {
  Interpreter<double>::run(instructions, {registers});
}

void interpret(std::span<const formula::Instruction> instructions, Prelude<float>::Real* registers) {
  Interpreter<float>::run(instructions, {registers});
}

}  // namespace lyapunov::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
