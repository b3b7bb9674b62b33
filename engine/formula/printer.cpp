#include "engine/formula/printer.hpp"

#include <fmt/format.h>

#include <string_view>
#include <utility>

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
    case Op::Abs:         return "ABSOLUTE({})";
    case Op::Floor:       return "roundDown({})";
    case Op::Sqrt:        return "squareRoot({})";
    case Op::Turn:        return "turnOf({})";
    case Op::Log:         return "naturalLog({})";
    case Op::Exp:         return "exponential({})";
    case Op::Tanh:        return "hyperbolicTangent({})";
    case Op::SignedPower: return "signedPower({}, {}, {})";
    case Op::Atan:        return "arcTangent({})";
    case Op::Move:        return "{}";
    case Op::Exponent:    return "exponentOf({})";
    case Op::PowerOfTwo:  return "twoToThe({})";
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

/// Prints instructions as statements. A register below the uniforms is the kernel's, and has a name already.
class Printer {
 public:
  Printer(const Code& code, std::vector<std::string> names) : code_(code), names_(std::move(names)) {
    names_.resize(code.registers);
  }

  const std::string& nameOf(int index) {
    const int uniform = index - code_.firstUniform;
    if (names_[index].empty()) {
      define(index, uniform == 0 ? "zero" : fmt::format("u{}", uniform),
             fmt::format("splat(uniformEntry(block, {}))", uniform));
    }
    return names_[index];
  }

  void define(int index, const std::string& name, const std::string& value) {
    text += fmt::format("  Real {} = {};\n", name, value);
    names_[index] = name;
  }

  void print(std::span<const Instruction> instructions) {
    for (const auto& [op, result, operands] : instructions) {
      const bool turn = op == Op::Turn;
      const std::array<std::string, 4> from{nameOf(operands[0]), nameOf(operands[turn ? 0 : 1]),
                                            nameOf(operands[2]), nameOf(operands[3])};
      const std::string value = fmt::format(fmt::runtime(spellingOf(op)), from[0], from[1], from[2], from[3]);
      const std::string name = fmt::format("t{}", ++count_);
      text += fmt::format("  {} {} = {};\n", turn ? "Turn" : "Real", name, value);
      if (result < code_.firstUniform) {
        text += fmt::format("  {} = {};\n", names_[result], name);
      } else {
        names_[result] = turn ? name + ".sine" : name;
      }
      if (turn) names_[operands[1]] = name + ".cosine";
    }
  }

  std::string text;

 private:
  const Code& code_;
  std::vector<std::string> names_;
  int count_ = 0;
};

static_assert(X_REGISTER == 0 && RATE_REGISTER == 1);

std::string printMapStep(const Code& code) {
  Printer printer(code, {"x", "rate"});
  const auto results = [&](const StepCode& step, int slope) {
    const std::array<std::string, 3> names{printer.nameOf(step.next), printer.nameOf(slope),
                                           printer.nameOf(step.watched)};
    printer.text += fmt::format("  result.next = {};\n  result.slope = {};\n  result.watched = {};\n",
                                names[0], names[1], names[2]);
  };
  const std::span all(code.instructions);
  printer.print(all.first(code.warmup.instructions));
  results(code.warmup, X_REGISTER);
  printer.text += "  if (!summed) return result;\n\n";
  printer.print(all.subspan(code.warmup.instructions));
  results(code.summed, code.slope);
  return fmt::format("{}  Step result;\n{}  return result;\n}}\n", mapStepOpening, printer.text);
}

std::string printTerms(const Code& code) {
  Printer printer(code, {"rate", "rate"});
  printer.print(code.termsStep());
  for (std::size_t index = 0; index < code.terms.size(); ++index)
    printer.text += fmt::format("  TERM(first + {}) = {};\n", index, printer.nameOf(code.terms[index]));
  return fmt::format("\nFN void storeTerms(INOUT(Block) block, Real rate, int first) {{\n{}}}\n",
                     printer.text);
}

std::string printQuickStep(const Code& code) {
  Printer printer(code, {});
  printer.define(X_REGISTER, "x", "orbitOf(quick)");
  for (std::size_t index = 0; index < code.terms.size(); ++index) {
    printer.define(code.terms[index], fmt::format("r{}", index),
                   fmt::format("termAt(block, first + {}, held)", index));
  }
  const auto taken = [&](const StepCode& step, int slope, bool summed) {
    return fmt::format("takeQuickStep(quick, {}, {}, {}, {});", printer.nameOf(step.next),
                       printer.nameOf(slope), printer.nameOf(step.watched), summed);
  };
  printer.print(code.quickStep(false));
  const std::string warmup = taken(code.warmup, X_REGISTER, false);
  printer.text += fmt::format("  if (!summed) {{\n    {}\n    return;\n  }}\n", warmup);
  printer.print(code.quickStep(true).subspan(code.quickStep(false).size()));
  const std::string summed = taken(code.quick, code.quickSlope, true);
  return fmt::format(
      "\nFN void quickStep(INOUT(Block) block, INOUT(Quick) quick, int first, bool held, bool summed) {{\n"
      "{}  {}\n}}\n",
      printer.text, summed);
}

std::string printNoMachineCode(std::string_view parameters) {
  return fmt::format(
      "\nFN bool ranOwnSteps(INOUT(Block) block, {}, int steps, bool summed) {{ return false; }}\n",
      parameters);
}

}  // namespace

std::string printMap(const Code& code) {
  return printNoMachineCode("INOUT(Quick) quick, int place") + printTerms(code) + printQuickStep(code) +
         printMapStep(code);
}

std::string printSystem(const Code& code) {
  constexpr std::array<std::string_view, PARTS> functions{"startSystem", "warmStep",    "warmFlush",
                                                          "summedStep",  "summedFlush", "warmClose",
                                                          "summedClose", "finishSystem"};
  std::vector<std::string> names(code.firstUniform);
  for (int index = 0; index < code.firstUniform; ++index) names[index] = fmt::format("REGISTER({})", index);
  std::string text =
      printNoMachineCode("INOUT(Run) run") +
      fmt::format("\nFN bool readsRate(INOUT(Block) block) {{ return {}; }}\n", code.readsRate);
  for (int part = 0; part < PARTS; ++part) {
    Printer printer(code, names);
    printer.print(code.part(part));
    text += fmt::format("\nFN void {}(INOUT(Block) block) {{\n{}}}\n", functions[part], printer.text);
  }
  return text;
}

}  // namespace lyapunov::formula
