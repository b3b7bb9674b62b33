#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "engine/formula/code.hpp"

namespace lyapunov::formula {

/// What a vector unit does at once. Integers are as wide as the numbers.
enum class Primitive {
  // Values that are given. Their `number` is a register's, a term's or the constant's bits.
  State,
  Term,
  Uniform,
  Constant,
  // Arithmetic.
  Multiply,
  Fma,
  NegatedFma,
  Add,
  Subtract,
  Floor,
  Min,  ///< a < b ? a : b
  Max,  ///< a > b ? a : b
  // Masks.
  IsLess,
  IsEqual,
  IsAbove,  ///< Of signed integers.
  // Bits.
  Pick,  ///< By a mask: yes, no.
  And,
  Or,
  Xor,
  ShiftLeft,  ///< By `number`.
  ShiftRight,
  Lesser,      ///< Of each signed 32-bit word.
  LesserSize,  ///< A magnitude and a number give the lesser magnitude, with any low word.
  Copy,
  Store  ///< To the state's register `number`. Nothing reads that afterwards.
};

inline bool isGiven(Primitive kind) { return kind <= Primitive::Constant; }
inline bool givesMask(Primitive kind) { return kind >= Primitive::IsLess && kind <= Primitive::IsAbove; }

struct Operation {
  Primitive kind;
  std::array<int, 3> operands{-1, -1, -1};  ///< Earlier operations, then -1.
  std::uint64_t number = 0;

  auto operator<=>(const Operation&) const = default;
};

/// A step as the kernels' own text carries it out, recorded operation by operation. All of them are needed.
using Trace = std::vector<Operation>;

/// Of a map. Its state's registers are the members of kernels/quick_step.h's Quick.
Trace traceOfQuickStep(const Code& code, bool summed, bool wide, bool hasLesserSize = false);
/// Of a system. A step's rate is its one term.
Trace traceOfPart(const Code& code, int part, bool wide);

struct Arithmetic {
  int products = 0;  ///< With fma.
  int sums = 0;
};

Arithmetic arithmeticIn(const Trace& trace);

}  // namespace lyapunov::formula
