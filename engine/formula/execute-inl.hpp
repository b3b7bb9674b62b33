// What an instruction means on a processor. Like the kernels, it is included in a class that has a prelude.

#include "kernels/functions.h"

FN void execute(const formula::Instruction& instruction, Real* registers) {
  using formula::Op;
  const Real& a = registers[instruction.operands[0]];
  const Real& b = registers[instruction.operands[1]];
  const auto operand = [&](int index) { return registers + instruction.operands[index]; };
  Real* result = registers + instruction.result;
  // clang-format off
  switch (instruction.op) {
    case Op::Negate:      *result = -a; break;
    case Op::Add:         *result = a + b; break;
    case Op::Subtract:    *result = a - b; break;
    case Op::Multiply:    *result = a * b; break;
    case Op::Fma:         *result = fma(a, b, *operand(2)); break;
    case Op::NegatedFma:  *result = fma(-a, b, *operand(2)); break;
    case Op::Divide:      *result = quotient(a, b); break;
    case Op::Abs:         *result = absolute(a); break;
    case Op::Floor:       *result = roundDown(a); break;
    case Op::Sqrt:        *result = squareRoot(a); break;
    case Op::Log:         *result = naturalLog(a); break;
    case Op::Exp:         *result = exponential(a); break;
    case Op::Tanh:        *result = hyperbolicTangent(a); break;
    case Op::SignedPower: *result = signedPower(a, b, *operand(2)); break;
    case Op::Choose:      *result = pick(isLess(a, b), *operand(2), *operand(3)); break;
    case Op::Turn: {
      const Turn turn = turnOf(a);
      result[0] = turn.sine;
      result[1] = turn.cosine;
    }
  }
  // clang-format on
}
