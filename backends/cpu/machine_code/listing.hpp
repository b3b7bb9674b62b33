#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/formula/trace.hpp"

namespace lyapunov::cpu {

/// What machine code is made for.
struct VectorUnit {
  bool wide = true;
  int vectorBytes = 32;
  int blockVectors = 1;  ///< A register of the formula's is this many vectors, side by side in memory.

  bool isAvx512() const { return vectorBytes == 64; }
  int registers() const { return isAvx512() ? 32 : 16; }
};

/// Where a value is: a register of the processor's, or memory.
struct Place {
  enum class Kind { None, Vector, Mask, State, Term, Uniform, Constant, Spill };

  Kind kind = Kind::None;
  std::uint64_t number = 0;  ///< Which of its kind. A constant's bits.
  int vector = 0;            ///< Which of those that are stepped together.

  bool isRegister() const { return kind == Kind::Vector || kind == Kind::Mask; }
  bool operator==(const Place&) const = default;
};

/// One instruction. A Copy also loads and stores. Of the others' operands only one is in memory: a Pick's
/// `yes`, any of an fma's, and otherwise the last. An fma's result replaces an operand.
struct Placed {
  formula::Primitive kind;
  Place to;
  std::array<Place, 3> from;
  int shift = 0;
};

/// How a block's vectors share the processor's registers.
struct Layout {
  int group = 1;        ///< This many go through all their steps together.
  int interleaved = 1;  ///< This many of those take each operation in turn.
  int pinned = 0;       ///< Registers that hold one value from step to step.
};

/// A group's steps.
struct Listing {
  int group = 1;
  std::vector<Placed> before;
  std::vector<Placed> step;
  std::vector<Placed> after;
  int spills = 0;
};

/// `repeats` is false for a trace that runs once a call.
Layout layoutOf(const formula::Trace& trace, const VectorUnit& unit, bool repeats);
Listing allocateRegisters(const formula::Trace& trace, const VectorUnit& unit, const Layout& layout);

}  // namespace lyapunov::cpu
