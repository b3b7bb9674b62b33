#include "engine/formula/code.hpp"

#include <algorithm>
#include <cmath>

#include "engine/formula/scalar.hpp"

namespace lyapunov::formula {

double Scaled::value() const {
  if (!std::isfinite(mantissa)) return mantissa;
  return std::ldexp(mantissa, static_cast<int>(std::clamp(exponent, -2000.0, 2000.0)));
}

Scaled scaledOf(double number) {
  const auto [mantissa, exponent] = OneLane<double>::unboundedOf(number);
  return {mantissa, exponent};
}

int operationsIn(std::span<const Instruction> instructions) {
  constexpr int perFunction = 30;
  int operations = 0;
  for (const Instruction& instruction : instructions) {
    const Op op = instruction.op;
    const bool isFunction = op == Op::Divide || (op >= Op::Sqrt && op < Op::Choose);
    operations += isFunction ? perFunction : 1;
  }
  return operations;
}

}  // namespace lyapunov::formula
