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
    return {result, slope == 0 ? 0 : derivative * slope};
  }
};

template <class Number>
Dual<Number> combineDuals(Kind kind, Dual<Number> a, Dual<Number> b) {
  const Number u = a.value;
  const Number v = b.value;
  const auto truth = [](bool holds) { return Dual<Number>{static_cast<Number>(holds)}; };
  // clang-format off
  switch (kind) {
    case Kind::Negate:   return {-u, -a.slope};
    case Kind::Add:      return {u + v, a.slope + b.slope};
    case Kind::Subtract: return {u - v, a.slope - b.slope};
    case Kind::Multiply: return {u * v, a.slope * v + u * b.slope};
    case Kind::Divide:   return {u / v, (a.slope - u / v * b.slope) / v};
    case Kind::Sin:      return a.through(std::sin(u), std::cos(u));
    case Kind::Cos:      return a.through(std::cos(u), -std::sin(u));
    case Kind::Tan:      return a.through(std::tan(u), 1 / (std::cos(u) * std::cos(u)));
    case Kind::Exp:      return a.through(std::exp(u), std::exp(u));
    case Kind::Log:      return a.through(std::log(u), 1 / u);
    case Kind::Sqrt:     return a.through(std::sqrt(u), 1 / (2 * std::sqrt(u)));
    case Kind::Abs:      return a.through(std::abs(u), u < 0 ? -1 : 1);
    case Kind::Tanh:     return a.through(std::tanh(u), 1 / (std::cosh(u) * std::cosh(u)));
    case Kind::Floor:    return {std::floor(u)};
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
    Number rest = std::fmod(u, v);
    if (rest != 0 && (rest < 0) != (v < 0)) rest += v;
    return {rest, a.slope - std::round((u - rest) / v) * b.slope};
  }
  // Repeated multiplication is many times quicker than libm's long-double pow.
  const auto raised = [u](Number to) { return to == 1 ? u : to == 2 ? u * u : std::pow(u, to); };
  const Number power = raised(v);
  const Number byBase = v == 0 ? 0 : a.through(power, v * raised(v - 1)).slope;
  return {power, b.slope == 0 ? byBase : byBase + power * std::log(u) * b.slope};
}

}  // namespace

/// The range of a precision, as docs/formulas.md states it. In the unnamed namespace, GCC would warn of the
/// lambdas that capture it in a unity build.
struct NumberRange {
  double least;
  double largest;
  double angles;
};

constexpr NumberRange wideRange{std::numeric_limits<double>::min(), std::numeric_limits<double>::max(),
                                0x1p44};
constexpr NumberRange narrowRange{std::numeric_limits<float>::min(), std::numeric_limits<float>::max(),
                                  0x1p20};

template <class Number>
MapStep<Number> JobMap::operator()(Number x, Number rate) const {
  if (!formula_) return LogisticMap()(x, rate);
  constexpr Number undefined = std::numeric_limits<Number>::quiet_NaN();
  constexpr Number infinity = std::numeric_limits<Number>::infinity();
  const NumberRange& range = precision_ == Precision::F64 ? wideRange : narrowRange;
  const auto inRange = [&](Number value) {
    return std::abs(value) < range.least ? 0 : std::abs(value) <= range.largest ? value : undefined;
  };

  thread_local std::vector<Dual<Number>> duals;
  const auto evaluate = [&](const formula::Term& term) -> Dual<Number> {
    if (term.kind == Kind::X) return {x, 1};
    if (term.kind == Kind::Rate) return {rate};
    if (term.kind == Kind::Number) return {static_cast<Number>(term.number)};
    if (term.kind == Kind::Parameter) return {static_cast<Number>(arguments_[term.parameter])};
    const Dual<Number> a = duals[term.operands[0]];
    if (std::isnan(a.value)) return a;
    if (term.kind == Kind::Conditional) return duals[term.operands[a.value != 0 ? 1 : 2]];
    const Dual<Number> b = duals[term.operands[term.arity - 1]];
    const bool takesAngle = term.kind == Kind::Sin || term.kind == Kind::Cos || term.kind == Kind::Tan;
    if (std::isnan(b.value) || (takesAngle && std::abs(a.value) >= range.angles)) return {undefined};
    return combineDuals(term.kind, a, b);
  };
  duals.clear();
  for (const formula::Term& term : formula_->syntax().terms) {
    const Dual<Number> dual = evaluate(term);
    duals.push_back({inRange(dual.value), inRange(dual.slope)});
  }
  const auto [next, slope] = duals.back();
  if (std::isnan(next) || !std::isfinite(x)) return {infinity, infinity};
  return {next, std::isnan(slope) ? infinity : slope};
}

template MapStep<float> JobMap::operator()(float, float) const;
template MapStep<double> JobMap::operator()(double, double) const;
template MapStep<long double> JobMap::operator()(long double, long double) const;

}  // namespace lyapunov
