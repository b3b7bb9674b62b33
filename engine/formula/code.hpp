#pragma once

#include <array>
#include <compare>
#include <vector>

namespace lyapunov::formula {

/// What every backend can do; execute-inl.hpp says what each means. Up to Log, an operand that is not finite
/// gives a result that is not.
// clang-format off
enum class Op {
  Negate, Add, Subtract, Multiply, Fma, NegatedFma, Divide, Abs, Floor, Sqrt, Turn, Log,
  Exp, Tanh, SignedPower, Choose
};
// clang-format on

inline bool passesOnFailure(Op op) { return op <= Op::Log; }

/// Operands and results are numbers of registers. A Turn fills two: the sine, then the cosine.
struct Instruction {
  Op op;
  int result;
  std::array<int, 4> operands{};

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied comparison with 0 for a pointer's.
  auto operator<=>(const Instruction&) const = default;
};

inline constexpr int xRegister = 0;
inline constexpr int rateRegister = 1;
/// The uniforms follow: numbers that hold for every pixel and step. The first is zero.
inline constexpr int firstUniformRegister = 2;

/// One step of a map, as every backend runs it. Each register is written once. It holds no numbers, so
/// formulas that differ only in those have equal code, and share a kernel.
struct Code {
  int uniforms = 0;
  int registers = 0;
  std::vector<Instruction> instructions;
  int warmupInstructions = 0;  ///< So many give `warmupNext`; a summed step needs them all.
  int warmupNext = 0;
  int next = 0;
  int slope = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied comparison with 0 for a pointer's.
  auto operator<=>(const Code&) const = default;
};

/// Roughly the arithmetic operations in a summed step.
int operationsIn(const Code& code);

}  // namespace lyapunov::formula
