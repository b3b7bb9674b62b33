#include "engine/numerics/textbook_terms.hpp"

namespace lyapunov {
namespace {

using formula::Kind;

template <class Number>
Dual<Number> combineDuals(Kind kind, Dual<Number> a, Dual<Number> b) {
  const Number u = a.value;
  const Number v = b.value;
  const auto truth = [](bool holds) { return Dual<Number>{holds ? Number(1) : Number(0)}; };
  // clang-format off
  switch (kind) {
    case Kind::Negate:   return {-u, -a.slope};
    case Kind::Add:      return {u + v, a.slope + b.slope};
    case Kind::Subtract: return {u - v, a.slope - b.slope};
    case Kind::Multiply: return {u * v, a.slope * v + u * b.slope};
    case Kind::Divide:   return {u / v, (a.slope - u / v * b.slope) / v};
    case Kind::Sin:      return a.through(sin(u), cos(u));
    case Kind::Cos:      return a.through(cos(u), -sin(u));
    case Kind::Tan:      return a.through(tan(u), 1 / (cos(u) * cos(u)));
    case Kind::Exp:      return a.through(exp(u), exp(u));
    case Kind::Log:      return a.through(log(u), 1 / u);
    case Kind::Sqrt:     return a.through(sqrt(u), 1 / (2 * sqrt(u)));
    case Kind::Abs:      return a.through(abs(u), u < 0 ? Number(-1) : Number(1));
    case Kind::Tanh:     return a.through(tanh(u), 4 / ((exp(u) + exp(-u)) * (exp(u) + exp(-u))));
    case Kind::Atan:     return a.through(atan2(u, Number(1)), 1 / (1 + u * u));
    case Kind::Asin:     return a.through(atan2(u, sqrt((1 - u) * (1 + u))), 1 / sqrt((1 - u) * (1 + u)));
    case Kind::Acos:     return a.through(atan2(sqrt((1 - u) * (1 + u)), u), -1 / sqrt((1 - u) * (1 + u)));
    case Kind::Sinh:     return a.through(tanh(u) * (exp(u) + exp(-u)) / 2, (exp(u) + exp(-u)) / 2);
    case Kind::Cosh:     return a.through((exp(u) + exp(-u)) / 2, tanh(u) * (exp(u) + exp(-u)) / 2);
    case Kind::Sign:     return {truth(u > 0).value - truth(u < 0).value};
    case Kind::Step:     return truth(u >= 0);
    case Kind::Floor:    return {floor(u)};
    case Kind::Min:      return v < u ? b : a;
    case Kind::Max:      return u < v ? b : a;
    case Kind::Less:     return truth(u < v);
    case Kind::AtMost:   return truth(u <= v);
    case Kind::Greater:  return truth(u > v);
    case Kind::AtLeast:  return truth(u >= v);
    case Kind::Equal:    return truth(u == v);
    case Kind::Unequal:  return truth(u != v);
    default:             break;
  }
  // clang-format on
  if (kind == Kind::Atan2) {
    if (u == 0 && v == 0) return {u, a.slope};
    return {atan2(u, v), (v * a.slope - u * b.slope) / (u * u + v * v)};
  }
  if (kind == Kind::Mod) {
    Number rest = fmod(u, v);
    if (rest != 0 && (rest < 0) != (v < 0)) rest = rest + v;
    return {rest, a.slope - floor((u - rest) / v + Number(0.5)) * b.slope};
  }
  const Number power = pow(u, v);
  const Number byBase = v == 0 ? v : a.through(power, v * pow(u, v - 1)).slope;
  return {power, b.slope == 0 ? byBase : byBase + power * log(u) * b.slope};
}

template <class Number>
Unbounded<Number> valueOfSource(const formula::Source& source, const StepInputs<Number>& inputs,
                                double timeStep) {
  using Of = formula::Source::Kind;
  if (source.kind != Of::Number)
    return source.kind == Of::Step ? inputs.step : inputs.step * static_cast<Number>(timeStep);
  return Unbounded<Number>::of(source.constant + source.up * inputs.point.a + source.across * inputs.point.b);
}

}  // namespace

template <class Number>
void evaluateTerms(const formula::System& system, Precision precision, bool bounded,
                   const StepInputs<Number>& inputs, std::span<const Dual<Unbounded<Number>>> variables,
                   std::vector<Dual<Unbounded<Number>>>& terms) {
  using Real = Unbounded<Number>;
  constexpr Number undefined = std::numeric_limits<Number>::quiet_NaN();
  const double largestAngle = precision == Precision::F64 ? 0x1p44 : 0x1p20;
  const auto inRange = [&](Real value) {
    return (bounded ? fitsPrecision(value, precision) : isfinite(value)) ? value : undefined;
  };
  const auto evaluate = [&](const formula::Term& term) -> Dual<Real> {
    if (term.kind == Kind::Variable) return variables[term.index];
    if (term.kind == Kind::Rate) return {inputs.rate};
    if (term.kind == Kind::Number) return {Real::of(term.number)};
    if (term.kind == Kind::Parameter)
      return {valueOfSource(system.sources[term.index], inputs, system.timeStep)};
    const Dual<Real> a = terms[term.operands[0]];
    if (!isfinite(a.value)) return a;
    if (term.kind == Kind::Conditional) return terms[term.operands[a.value != 0 ? 1 : 2]];
    const Dual<Real> b = terms[term.operands[term.arity - 1]];
    if (term.kind == Kind::And || term.kind == Kind::Or)
      return (a.value != 0) == (term.kind == Kind::Or) ? a : b;
    const bool takesAngle = term.kind == Kind::Sin || term.kind == Kind::Cos || term.kind == Kind::Tan;
    if (!isfinite(b.value) || (takesAngle && maths::abs(a.value.number()) >= largestAngle))
      return {undefined};
    return combineDuals(term.kind, a, b);
  };
  terms.clear();
  for (const formula::Term& term : system.syntax.terms) {
    const Dual<Real> dual = evaluate(term);
    terms.push_back({inRange(dual.value), inRange(dual.slope)});
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in brackets.
#define LYAPUNOV_EVALUATE_IN(Number)                                                              \
  template void evaluateTerms(const formula::System&, Precision, bool, const StepInputs<Number>&, \
                              std::span<const Dual<Unbounded<Number>>>,                           \
                              std::vector<Dual<Unbounded<Number>>>&)
// NOLINTEND(bugprone-macro-parentheses)
LYAPUNOV_EVALUATE_IN(float);
LYAPUNOV_EVALUATE_IN(double);
LYAPUNOV_EVALUATE_IN(Wide);

}  // namespace lyapunov
