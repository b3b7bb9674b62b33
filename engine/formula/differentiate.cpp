#include "engine/formula/differentiate.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace lyapunov::formula {
namespace {

/// Up to this, a whole power by repeated squaring is quicker and no less exact than by a logarithm.
constexpr double mostSquaredExponent = 64;

class Differentiator {
 public:
  Differentiator(const Syntax& syntax, Graph& graph, std::span<const Sloped> variables,
                 const std::function<Graph::Id(int)>& parameterValue)
      : syntax_(syntax), graph_(graph), variables_(variables), parameterValue_(parameterValue) {}

  std::vector<Sloped> run() {
    for (const Term& term : syntax_.terms) done_.push_back(lower(term));
    return std::move(done_);
  }

 private:
  using Id = Graph::Id;
  static constexpr Id zero = Graph::zero;
  static constexpr Id one = Graph::one;

  Sloped lower(const Term& term) {
    const auto operand = [&](int index) {
      return index < term.arity ? done_[term.operands[index]] : Sloped{zero};
    };
    const Sloped a = operand(0);
    const Sloped b = operand(1);
    // clang-format off
    switch (term.kind) {
      case Kind::Variable:    return variables_[term.index];
      case Kind::Rate:        return {Graph::rate};
      case Kind::Number:      return {graph_.constant(term.number)};
      case Kind::Parameter:   return {parameterValue_(term.index)};
      case Kind::Negate:      return negative(a);
      case Kind::Add:         return {graph_.add(a.value, b.value), graph_.add(a.slope, b.slope)};
      case Kind::Subtract:    return {graph_.subtract(a.value, b.value), graph_.subtract(a.slope, b.slope)};
      case Kind::Multiply:    return product(a, b);
      case Kind::Divide:      return ratio(a, b);
      case Kind::Power:       return power(a, b);
      case Kind::Sin:         return sine(a);
      case Kind::Cos:         return cosine(a);
      case Kind::Tan:         return ratio(sine(a), cosine(a));
      case Kind::Exp:         return {exp(a.value), times(exp(a.value), a.slope)};
      case Kind::Log:         return {graph_.apply(Op::Log, {a.value}), over(a.slope, a.value)};
      case Kind::Sqrt:        return root(a);
      case Kind::Abs:         return {abs(a.value), pick(a.value, zero, negative(a).slope, a.slope)};
      case Kind::Tanh:        return tanh(a);
      case Kind::Floor:       return {graph_.apply(Op::Floor, {a.value})};
      case Kind::Min:         return choice(b.value, a.value, b, a);
      case Kind::Max:         return choice(a.value, b.value, b, a);
      case Kind::Mod:         return remainder(a, b);
      case Kind::Atan:        return angle(a, {one});
      case Kind::Atan2:       return angle(a, b);
      case Kind::Asin:        return arc(a, true);
      case Kind::Acos:        return arc(a, false);
      case Kind::Sinh:        return {sinh(a.value), times(cosh(a.value), a.slope)};
      case Kind::Cosh:        return {cosh(a.value), times(sinh(a.value), a.slope)};
      case Kind::Sign:        return choice(a.value, zero, {graph_.constant(-1)}, choice(zero, a.value, {one}, {zero}));
      case Kind::Step:        return choice(a.value, zero, {zero}, {one});
      case Kind::Conditional: return conditional(syntax_.terms[term.operands[0]], b, operand(2));
      default:                return {zero};  // A comparison, which its conditional reads.
    }
    // clang-format on
  }

  /// A value as a factor that does not vary, and the rest.
  std::pair<Id, Id> factored(Id id) {
    if (!graph_.varies(id)) return {id, one};
    const Graph::Node node = graph_[id];
    if (node.op == Op::Negate) return {graph_.constant(-1), node.operands[0]};
    for (int side = 0; side < 2 && node.op == Op::Multiply; ++side) {
      if (!graph_.varies(node.operands[side])) return {node.operands[side], node.operands[1 - side]};
    }
    return {one, id};
  }

  /// A product within a slope. The chain rule piles up factors that do not vary, and they join into one.
  Id times(Id left, Id right) {
    if (left == zero || right == zero) return zero;
    const auto [leftFactor, leftRest] = factored(left);
    const auto [rightFactor, rightRest] = factored(right);
    const Id factor = graph_.multiply(leftFactor, rightFactor);
    return graph_.multiply(factor, graph_.multiply(leftRest, rightRest));
  }

  Id over(Id slope, Id divisor) { return slope == zero ? zero : graph_.divide(slope, divisor); }
  Id abs(Id value) { return graph_.abs(value); }
  Id exp(Id value) { return graph_.guard(graph_.apply(Op::Exp, {value}), value); }

  /// A choice within a slope, which needs no guard since the value has one.
  Id pick(Id left, Id right, Id yes, Id no) { return graph_.pick(left, right, yes, no); }

  /// A root is infinitely steep at zero, yet sqrt(max(x, 0)) is flat where x is negative.
  Id flatWith(Id innerSlope, Id slope) {
    if (graph_.constantIn(innerSlope)) return slope;
    return graph_.choose(zero, abs(innerSlope), slope, zero);
  }

  Sloped negative(Sloped a) { return {graph_.negate(a.value), graph_.negate(a.slope)}; }

  Sloped product(Sloped a, Sloped b) {
    const Id left = times(a.slope, b.value);
    return {graph_.multiply(a.value, b.value), graph_.add(left, times(a.value, b.slope))};
  }

  Sloped ratio(Sloped a, Sloped b) {
    const Id value = graph_.divide(a.value, b.value);
    return {value, over(graph_.subtract(a.slope, times(value, b.slope)), b.value)};
  }

  Sloped sine(Sloped a) {
    const Id value = graph_.apply(Op::Turn, {a.value}, 0);
    return {value, times(graph_.apply(Op::Turn, {a.value}, 1), a.slope)};
  }

  Sloped cosine(Sloped a) {
    const Id value = graph_.apply(Op::Turn, {a.value}, 1);
    return {value, times(graph_.negate(graph_.apply(Op::Turn, {a.value}, 0)), a.slope)};
  }

  Sloped root(Sloped a) {
    const Id value = graph_.apply(Op::Sqrt, {a.value});
    return {value, flatWith(a.slope, over(times(graph_.constant(0.5), a.slope), value))};
  }

  /// The slope 1 - tanh^2 would round to zero from 19 on. It is 4e / (1 + e)^2, with e = exp(-2|a|).
  Sloped tanh(Sloped a) {
    const Id value = graph_.guard(graph_.apply(Op::Tanh, {a.value}), a.value);
    const Id size = abs(a.value);
    const Id decay = graph_.apply(Op::Exp, {graph_.multiply(graph_.constant(-2), size)});
    const Id sum = graph_.add(decay, one);
    const Id quarter = graph_.divide(decay, graph_.multiply(sum, sum));
    return {value, times(quarter, times(graph_.constant(4), a.slope))};
  }

  Id cosh(Id value) {
    const Id half = graph_.multiply(exp(abs(value)), graph_.constant(0.5));
    return graph_.add(half, graph_.divide(graph_.constant(0.25), half));
  }

  /// A difference of exponentials would cancel near zero.
  Id sinh(Id value) { return graph_.multiply(graph_.apply(Op::Tanh, {value}), cosh(value)); }

  /// Of the point (x, y), from the arctangent of the smaller side over the larger. The origin's is 0.
  Sloped angle(Sloped y, Sloped x) {
    const auto ifSteep = [&](Id yes, Id no) { return pick(abs(x.value), abs(y.value), yes, no); };
    const Id larger = ifSteep(y.value, x.value);
    const Id divisor = pick(zero, abs(larger), larger, one);
    const Id ratio = graph_.divide(ifSteep(graph_.negate(x.value), y.value), divisor);
    const Id halfTurns = ifSteep(graph_.constant(0.5), pick(x.value, zero, one, zero));
    const Id turns = pick(y.value, zero, graph_.negate(halfTurns), halfTurns);
    // Pi in two parts, so that its rounding adds nothing to the arctangent's.
    const Id rest = graph_.add(graph_.apply(Op::Atan, {ratio}),
                               graph_.multiply(turns, graph_.constant(1.2246467991473532e-16)));
    const Id value = graph_.add(graph_.multiply(turns, graph_.constant(std::numbers::pi)), rest);
    const Id turning = ifSteep(graph_.subtract(graph_.negate(x.slope), times(ratio, y.slope)),
                               graph_.subtract(y.slope, times(ratio, x.slope)));
    const Id slope = over(turning, graph_.multiply(divisor, graph_.add(graph_.multiply(ratio, ratio), one)));
    return {graph_.guard(graph_.guard(value, x.value), y.value), slope};
  }

  Sloped arc(Sloped a, bool ofSine) {
    const Id other =
        graph_.apply(Op::Sqrt, {graph_.multiply(graph_.subtract(one, a.value), graph_.add(one, a.value))});
    const Id slope = flatWith(a.slope, over(a.slope, other));
    if (ofSine) return {angle({a.value}, {other}).value, slope};
    return {angle({other}, {a.value}).value, graph_.negate(slope)};
  }

  Id wholePower(Id base, int exponent) {
    if (exponent < 0) return wholePower(graph_.divide(one, base), -exponent);
    if (exponent <= 1) return exponent == 1 ? base : graph_.guard(one, base);
    if (exponent % 2 == 1) return graph_.multiply(wholePower(base, exponent - 1), base);
    const Id half = wholePower(base, exponent / 2);
    return graph_.multiply(half, half);
  }

  Id raised(Id base, Id exponent) {
    const std::optional<double> number = graph_.constantIn(exponent);
    if (number && *number == std::floor(*number) && std::abs(*number) <= mostSquaredExponent) {
      return wholePower(base, static_cast<int>(*number));
    }
    if (number == 0.5) return graph_.apply(Op::Sqrt, {base});
    const Id size = exp(graph_.multiply(exponent, graph_.apply(Op::Log, {abs(base)})));
    return graph_.guard(graph_.guard(graph_.apply(Op::SignedPower, {base, exponent, size}), base), exponent);
  }

  Sloped power(Sloped base, Sloped exponent) {
    const std::optional<double> number = graph_.constantIn(exponent.value);
    if (number == 0.5) return root(base);
    const Id value = raised(base.value, exponent.value);
    const Id lowered = raised(base.value, graph_.subtract(exponent.value, one));
    const Id inner = times(exponent.value, base.slope);
    Id byBase = times(lowered, inner);
    if (!number || *number < 1) byBase = flatWith(inner, byBase);
    const Id byExponent = times(times(value, exponent.slope), graph_.apply(Op::Log, {base.value}));
    return {value, graph_.add(byBase, flatWith(exponent.slope, byExponent))};
  }

  /// It has the divisor's sign.
  Sloped remainder(Sloped a, Sloped b) {
    const Id quotient = graph_.divide(a.value, b.value);
    Id count = graph_.apply(Op::Floor, {quotient});
    const auto rest = [&] { return graph_.subtract(a.value, graph_.multiply(count, b.value)); };
    if (graph_[quotient].op == Op::Divide || graph_.constantIn(quotient)) {
      // A quotient that was rounded up to a whole number has taken one divisor too many.
      const Id side = graph_.multiply(rest(), b.value);
      count = pick(side, zero, graph_.subtract(count, one), count);
    }
    const Id value = rest();
    return {value, graph_.subtract(a.slope, times(count, b.slope))};
  }

  Sloped choice(Id left, Id right, Sloped yes, Sloped no) {
    return {graph_.choose(left, right, yes.value, no.value), pick(left, right, yes.slope, no.slope)};
  }

  Sloped conditional(const Term& comparison, Sloped yes, Sloped no) {
    if (comparison.kind == Kind::And || comparison.kind == Kind::Or) {
      const Sloped second = conditional(syntax_.terms[comparison.operands[1]], yes, no);
      const bool both = comparison.kind == Kind::And;
      return conditional(syntax_.terms[comparison.operands[0]], both ? second : yes, both ? no : second);
    }
    const Id left = done_[comparison.operands[0]].value;
    const Id right = done_[comparison.operands[1]].value;
    // clang-format off
    switch (comparison.kind) {
      case Kind::Less:    return choice(left, right, yes, no);
      case Kind::Greater: return choice(right, left, yes, no);
      case Kind::AtLeast: return choice(left, right, no, yes);
      case Kind::AtMost:  return choice(right, left, no, yes);
      case Kind::Equal:   return choice(left, right, no, choice(right, left, no, yes));
      default:            return choice(left, right, yes, choice(right, left, yes, no));
    }
    // clang-format on
  }

  const Syntax& syntax_;
  Graph& graph_;
  std::span<const Sloped> variables_;
  const std::function<Id(int)>& parameterValue_;
  std::vector<Sloped> done_;
};

}  // namespace

std::vector<Sloped> differentiate(const Syntax& syntax, Graph& graph, std::span<const Sloped> variables,
                                  const std::function<Graph::Id(int parameter)>& parameterValue) {
  return Differentiator(syntax, graph, variables, parameterValue).run();
}

}  // namespace lyapunov::formula
