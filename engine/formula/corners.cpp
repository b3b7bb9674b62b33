#include "engine/formula/corners.hpp"

#include <cmath>
#include <optional>

namespace lyapunov::formula {
namespace {

// Within these, f32 and f64 agree on a line's sign for as far as an underflow reaches.
constexpr double largestLineNumber = 64;
constexpr double leastCornerGap = 1.0 / 64;

/// A term that is a number plus a multiple of one variable.
struct AffineTerm {
  double atZero = 0;
  double slope = 0;
  int variable = -1;  ///< Of a number, none.
};
using MaybeAffine = std::optional<AffineTerm>;

MaybeAffine combined(Kind kind, const MaybeAffine& a, const MaybeAffine& b) {
  if (!a || !b) return {};
  const bool bothVary = a->variable >= 0 && b->variable >= 0;
  const int variable = std::max(a->variable, b->variable);
  if (bothVary && (a->variable != b->variable || kind == Kind::Multiply)) return {};
  if (kind == Kind::Add) return {{a->atZero + b->atZero, a->slope + b->slope, variable}};
  if (kind == Kind::Subtract) return {{a->atZero - b->atZero, a->slope - b->slope, variable}};
  if (kind == Kind::Multiply)
    return {{a->atZero * b->atZero, a->slope * b->atZero + a->atZero * b->slope, variable}};
  if (kind == Kind::Divide && b->variable < 0 && b->atZero != 0)
    return {{a->atZero / b->atZero, a->slope / b->atZero, variable}};
  return {};
}

}  // namespace

bool mayBendAtZero(const Syntax& syntax) {
  const auto isClear = [](const MaybeAffine& gap) { return gap && std::abs(gap->atZero) >= leastCornerGap; };
  static constexpr MaybeAffine none;
  std::vector<MaybeAffine> lines;
  for (const Term& term : syntax.terms) {
    const Kind kind = term.kind;
    const MaybeAffine& a = term.arity > 0 ? lines[term.operands[0]] : none;
    const MaybeAffine& b = term.arity > 1 ? lines[term.operands[1]] : none;
    const bool compares =
        kind == Kind::Min || kind == Kind::Max || (kind >= Kind::Less && kind <= Kind::Unequal);
    if (kind == Kind::Floor || kind == Kind::Mod || kind == Kind::Atan2) return true;
    if (compares && !isClear(combined(Kind::Subtract, a, b))) return true;
    if ((kind == Kind::Abs || kind == Kind::Sign || kind == Kind::Step) && !isClear(a)) return true;

    MaybeAffine line =
        kind == Kind::Negate ? combined(Kind::Subtract, AffineTerm(), a) : combined(kind, a, b);
    if (kind == Kind::Number) line = {term.number};
    if (kind == Kind::Variable) line = {0, 1, term.index};
    if (line && std::abs(line->atZero) + std::abs(line->slope) > largestLineNumber) line.reset();
    lines.push_back(line);
  }
  return false;
}

bool dividesByVanishing(const Syntax& syntax) {
  constexpr std::array keepingZero{Kind::Negate, Kind::Divide, Kind::Power, Kind::Sin,
                                   Kind::Tan,    Kind::Sqrt,   Kind::Abs,   Kind::Tanh,
                                   Kind::Atan,   Kind::Asin,   Kind::Sinh,  Kind::Mod};
  std::vector<bool> vanishes;
  for (const Term& term : syntax.terms) {
    const auto operand = [&](int index) { return index < term.arity && vanishes[term.operands[index]]; };
    const Kind kind = term.kind;
    if (kind == Kind::Divide && operand(1)) return true;
    if (kind == Kind::Power && operand(0) && syntax.terms[term.operands[1]].kind == Kind::Negate) return true;
    bool result = kind == Kind::Variable || (operand(0) && std::ranges::count(keepingZero, kind) > 0);
    if (kind == Kind::Add || kind == Kind::Subtract) result = operand(0) && operand(1);
    if (kind == Kind::Multiply || kind == Kind::Min || kind == Kind::Max || kind == Kind::Conditional)
      result = operand(0) || operand(1) || operand(2);
    vanishes.push_back(result);
  }
  return false;
}

}  // namespace lyapunov::formula
