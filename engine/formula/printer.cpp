#include "engine/formula/printer.hpp"

#include <fmt/format.h>

#include <string_view>

namespace lyapunov::formula {
namespace {

std::string_view spellingOf(Op op) {
  // clang-format off
  switch (op) {
    case Op::Negate:      return "-{}";
    case Op::Add:         return "{} + {}";
    case Op::Subtract:    return "{} - {}";
    case Op::Multiply:    return "{} * {}";
    case Op::Fma:         return "fma({}, {}, {})";
    case Op::NegatedFma:  return "fma(-{}, {}, {})";
    case Op::Divide:      return "quotient({}, {})";
    case Op::Abs:         return "absolute({})";
    case Op::Floor:       return "roundDown({})";
    case Op::Sqrt:        return "squareRoot({})";
    case Op::Turn:        return "turnOf({})";
    case Op::Log:         return "naturalLog({})";
    case Op::Exp:         return "exponential({})";
    case Op::Tanh:        return "hyperbolicTangent({})";
    case Op::SignedPower: return "signedPower({}, {}, {})";
    case Op::Choose:      return "pick(isLess({}, {}), {}, {})";
  }
  // clang-format on
  return {};
}

constexpr std::string_view mapStepOpening =
    R"(
// One step of the formula, and its slope by the chain rule. The host has worked out whatever is the same for
// every pixel. Adding a product with `zero` changes nothing, unless the other factor is not finite: that is how
// an orbit which leaves the formula's domain stays out, whatever a choice or a function would make of it.
FN Step mapStep(INOUT(Block) block, Real x, Real rate, bool summed) {
)";

}  // namespace

std::string printMapStep(const Code& code) {
  std::string text(mapStepOpening);
  static_assert(X_REGISTER == 0 && RATE_REGISTER == 1);
  std::vector<std::string> names{"x", "rate"};
  names.resize(code.registers);
  for (int index = 0; index < code.uniforms; ++index) {
    const std::string name = index == 0 ? "zero" : fmt::format("u{}", index);
    names[FIRST_UNIFORM_REGISTER + index] = name;
    text += fmt::format("  Real {} = splat(scalarEntry(block, SCALAR_UNIFORMS + {}));\n", name, index);
  }

  const auto print = [&](int first, int end) {
    for (int index = first; index < end; ++index) {
      const auto& [op, result, operands] = code.instructions[index];
      const std::string name = fmt::format("t{}", index + 1);
      const bool turn = op == Op::Turn;
      text += fmt::format("  {} {} = {};\n", turn ? "Turn" : "Real", name,
                          fmt::format(fmt::runtime(spellingOf(op)), names[operands[0]], names[operands[1]],
                                      names[operands[2]], names[operands[3]]));
      names[result] = turn ? name + ".sine" : name;
      if (turn) names[operands[1]] = name + ".cosine";
    }
  };
  const auto results = [&](const StepCode& step, std::string_view slope) {
    return fmt::format("  result.next = {};\n  result.slope = {};\n  result.watched = {};\n",
                       names[step.next], slope, names[step.watched]);
  };
  text += "  Step result;\n\n";
  print(0, code.warmup.instructions);
  text += results(code.warmup, "x") + "  if (!summed) return result;\n\n";
  print(code.warmup.instructions, code.summed.instructions);
  return text + results(code.summed, names[code.slope]) + "  return result;\n}\n";
}

}  // namespace lyapunov::formula
