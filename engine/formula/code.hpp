#pragma once

#include <array>
#include <compare>
#include <span>
#include <vector>

#include "kernels/operations.h"

namespace lyapunov::formula {

/// What every backend can do; kernels/execute.h says what each means. Up to Log, an operand that is not
/// finite gives a result that is not.
// clang-format off
enum class Op {
  Negate = OP_NEGATE, Add = OP_ADD, Subtract = OP_SUBTRACT, Multiply = OP_MULTIPLY, Fma = OP_FMA,
  NegatedFma = OP_NEGATED_FMA, Divide = OP_DIVIDE, Abs = OP_ABS, Floor = OP_FLOOR, Sqrt = OP_SQRT,
  Turn = OP_TURN, Log = OP_LOG, Exp = OP_EXP, Tanh = OP_TANH, SignedPower = OP_SIGNED_POWER, Atan = OP_ATAN,
  Choose = OP_CHOOSE, Move = OP_MOVE, Exponent = OP_EXPONENT, PowerOfTwo = OP_POWER_OF_TWO
};
// clang-format on

inline bool passesOnFailure(Op op) { return op <= Op::Log; }

/// Operands and results are numbers of registers. A Turn puts its cosine in the second operand.
struct Instruction {
  Op op;
  int result;
  std::array<int, 4> operands{};

  auto operator<=>(const Instruction&) const = default;
};

/// The first `instructions` of the code give these registers, which kernels/bounded_orbit.h explains.
struct StepCode {
  int instructions = 0;
  int next = 0;
  int watched = 0;

  auto operator<=>(const StepCode&) const = default;
};

/// One step of a map, or the parts of a system, as every backend runs them. It holds no numbers, so formulas
/// that differ only in those have equal code, and share a kernel.
struct Code {
  int uniforms = 0;  ///< Numbers that hold for every pixel and step. The first is zero.
  int firstUniform = FIRST_UNIFORM_REGISTER;
  int registers = 0;
  std::vector<Instruction> instructions;
  /// A map's first instructions depend on the rate alone, and the rest read only `terms` of them.
  int rateInstructions = 0;
  std::vector<int> terms;
  StepCode warmup;
  StepCode quick;  ///< A summed step, less the guards that pass a failure between the orbit and its slope.
  StepCode summed;
  int quickSlope = 0;
  int slope = 0;
  bool readsRate = true;
  std::array<int, PARTS + 1> parts{};  ///< Where each of a system's begins, and the last ends.

  /// What is left of a quick step, once its terms are known.
  std::span<const Instruction> quickStep(bool isSummed) const {
    return {instructions.data() + rateInstructions,
            instructions.data() + (isSummed ? quick : warmup).instructions};
  }
  std::span<const Instruction> termsStep() const {
    return {instructions.data(), instructions.data() + rateInstructions};
  }
  std::span<const Instruction> part(int index) const {
    return {instructions.data() + parts[index], instructions.data() + parts[index + 1]};
  }

  auto operator<=>(const Code&) const = default;
};

/// mantissa * 2^exponent, as in kernels/unbounded.h.
struct Scaled {
  double mantissa = 0;
  double exponent = 0;

  /// As near as a double comes.
  double value() const;
  /// Whether it is not zero, and yet below 2^exponent.
  bool isFainterThan(double least) const { return mantissa != 0 && exponent < least; }
};

Scaled scaledOf(double number);

/// Roughly the arithmetic operations that they take.
int operationsIn(std::span<const Instruction> instructions);

}  // namespace lyapunov::formula
