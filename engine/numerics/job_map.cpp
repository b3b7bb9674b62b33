#include "engine/numerics/job_map.hpp"

#include <cmath>
#include <limits>

namespace lyapunov {
namespace {

using formula::Kind;

/// A value and its derivative. The value is NaN where it is undefined.
template <class Number>
struct Dual {
  Number value = 0;
  Number slope = 0;

  /// A function of this, with the given value and derivative. What is flat stays flat, however steep the
  /// function.
  Dual through(Number result, Number derivative) const {
    return {result, slope == 0 ? slope : derivative * slope};
  }
};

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
  if (kind == Kind::Mod) {
    Number rest = fmod(u, v);
    if (rest != 0 && (rest < 0) != (v < 0)) rest = rest + v;
    return {rest, a.slope - floor((u - rest) / v + Number(0.5)) * b.slope};
  }
  const Number power = pow(u, v);
  const Number byBase = v == 0 ? v : a.through(power, v * pow(u, v - 1)).slope;
  return {power, b.slope == 0 ? byBase : byBase + power * log(u) * b.slope};
}

}  // namespace

/// The range of a precision, as docs/formulas.md states it. In the unnamed namespace, GCC would warn of the
/// lambdas that capture it in a unity build.
struct NumberRange {
  double small;  ///< While the orbit is below this, the parts of a step have no limit.
  double largest;
  double angles;
};

constexpr NumberRange wideRange{0x1p-120, std::numeric_limits<double>::max(), 0x1p44};
constexpr NumberRange narrowRange{0x1p-30, std::numeric_limits<float>::max(), 0x1p20};

template <class Number>
MapStep<Number> JobMap::operator()(Unbounded<Number> x, Unbounded<Number> rate) const {
  using Value = Unbounded<Number>;
  constexpr Number undefined = std::numeric_limits<Number>::quiet_NaN();
  constexpr Number infinity = std::numeric_limits<Number>::infinity();
  const NumberRange& range = precision_ == Precision::F64 ? wideRange : narrowRange;
  const auto fits = [&](Value value) { return std::abs(value.number()) <= range.largest; };
  if (!fits(x)) return {infinity, infinity};
  if (!formula_) {
    const Value slope = rate * (1 - 2 * x);
    return {rate * x * (1 - x), fits(slope) ? slope : infinity};
  }
  const bool small = std::abs(x.number()) < range.small;
  const auto inRange = [&](Value value) {
    return (small ? isfinite(value) : fits(value)) ? value : undefined;
  };

  thread_local std::vector<Dual<Value>> duals;
  const auto evaluate = [&](const formula::Term& term) -> Dual<Value> {
    if (term.kind == Kind::X) return {x, Number{1}};
    if (term.kind == Kind::Rate) return {rate};
    if (term.kind == Kind::Number) return {Value::of(term.number)};
    if (term.kind == Kind::Parameter) return {Value::of(arguments_[term.parameter])};
    const Dual<Value> a = duals[term.operands[0]];
    if (!isfinite(a.value)) return a;
    if (term.kind == Kind::Conditional) return duals[term.operands[a.value != 0 ? 1 : 2]];
    const Dual<Value> b = duals[term.operands[term.arity - 1]];
    const bool takesAngle = term.kind == Kind::Sin || term.kind == Kind::Cos || term.kind == Kind::Tan;
    if (!isfinite(b.value) || (takesAngle && std::abs(a.value.number()) >= range.angles)) return {undefined};
    return combineDuals(term.kind, a, b);
  };
  duals.clear();
  for (const formula::Term& term : formula_->syntax().terms) {
    const Dual<Value> dual = evaluate(term);
    duals.push_back({inRange(dual.value), inRange(dual.slope)});
  }
  const auto [next, slope] = duals.back();
  if (!fits(next)) return {infinity, infinity};
  return {next, isfinite(slope) ? slope : infinity};
}

template MapStep<float> JobMap::operator()(Unbounded<float>, Unbounded<float>) const;
template MapStep<double> JobMap::operator()(Unbounded<double>, Unbounded<double>) const;
template MapStep<long double> JobMap::operator()(Unbounded<long double>, Unbounded<long double>) const;

}  // namespace lyapunov
