#include "engine/formula/code.hpp"

namespace lyapunov::formula {

int operationsIn(const Code& code) {
  constexpr int perFunction = 30;
  int operations = 0;
  for (const Instruction& instruction : code.instructions) {
    const Op op = instruction.op;
    const bool isFunction = op == Op::Divide || (op >= Op::Sqrt && op != Op::Choose);
    operations += isFunction ? perFunction : 1;
  }
  return operations;
}

}  // namespace lyapunov::formula
