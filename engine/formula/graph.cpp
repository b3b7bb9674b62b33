#include "engine/formula/graph.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/formula/scalar.hpp"

namespace lyapunov::formula {
namespace {

constexpr double leastExponent = std::numeric_limits<double>::min_exponent - 1;

template <class ValueOf>
Scaled resultOf(const Graph::Node& node, Op op, ValueOf valueOf) {
  std::array<Scaled, 5> values{};
  std::ranges::transform(node.operands, values.begin(), valueOf);
  auto registers = std::bit_cast<std::array<double, 10>>(values);
  OneLane<double>::Block block{registers.data()};
  OneLane<double>::executeUnbounded(&block, 1 - leastExponent, static_cast<int>(op), 4, 0, 1, 2, 3);
  return std::bit_cast<decltype(values)>(registers)[node.index == 0 ? 4 : 1];
}

/// Whether dividing by it is the same as multiplying by its inverse, in f32 too.
bool hasExactInverse(double number) {
  int exponent = 0;
  return std::abs(std::frexp(number, &exponent)) == 0.5 && std::abs(exponent) < 100;
}

}  // namespace

Graph::Graph() {
  input(X_REGISTER);
  input(RATE_REGISTER);
  constant(0);
  constant(1);
}

Graph::Id Graph::intern(const Node& node) {
  const auto [place, added] = ids_.try_emplace(
      {node.change, node.op, node.operands, node.index, std::bit_cast<std::uint64_t>(node.number)}, size());
  if (added) nodes_.push_back(node);
  return place->second;
}

std::optional<double> Graph::constantIn(Id id) const {
  return nodes_[id].change == Change::Constant ? std::optional(nodes_[id].number) : std::nullopt;
}

Graph::Id Graph::constant(double number) {
  return intern({.change = Change::Constant, .number = number == 0 ? 0 : number});
}

Graph::Id Graph::parameter(int index) { return intern({.change = Change::Uniform, .index = index}); }

Graph::Id Graph::input(int index, Change change) { return intern({.change = change, .index = index}); }

Graph::Id Graph::apply(Op op, std::vector<Id> operands, int result) {
  Node node{Change::Constant, op, std::move(operands), result};
  for (const Id operand : node.operands) node.change = std::max(node.change, nodes_[operand].change);
  if (node.change != Change::Constant) return intern(node);
  const Scaled folded = resultOf(node, op, [this](Id operand) { return scaledOf(nodes_[operand].number); });
  // A constant is a double, which would lose it.
  node.change = Change::Uniform;
  return folded.isFainterThan(leastExponent) ? intern(node) : constant(folded.value());
}

Graph::Id Graph::negate(Id value) {
  return nodes_[value].op == Op::Negate ? nodes_[value].operands[0] : apply(Op::Negate, {value});
}

Graph::Id Graph::add(Id left, Id right) {
  if (left > right) std::swap(left, right);
  if (left == zero || right == zero) return left == zero ? right : left;
  for (const auto& [term, other] : {std::pair(right, left), std::pair(left, right)}) {
    const std::vector<Id> parts = nodes_[term].operands;
    if (nodes_[term].op == Op::Negate) return subtract(other, parts[0]);
    if (isVaryingProduct(term)) return apply(Op::Fma, {parts[0], parts[1], other});
  }
  return apply(Op::Add, {left, right});
}

Graph::Id Graph::subtract(Id left, Id right) {
  if (right == zero) return left;
  if (left == zero) return negate(right);
  if (left == right) return guard(zero, left);
  if (isVaryingProduct(right)) {
    return apply(Op::NegatedFma, {nodes_[right].operands[0], nodes_[right].operands[1], left});
  }
  if (isVaryingProduct(left) && !varies(right)) {
    const Id addend = negate(right);
    return apply(Op::Fma, {nodes_[left].operands[0], nodes_[left].operands[1], addend});
  }
  return apply(Op::Subtract, {left, right});
}

Graph::Id Graph::multiply(Id left, Id right) {
  if (left > right) std::swap(left, right);
  for (const auto& [factor, other] : {std::pair(left, right), std::pair(right, left)}) {
    if (factor == one) return other;
    if (constantIn(factor) == -1) return negate(other);
  }
  return apply(Op::Multiply, {left, right});
}

Graph::Id Graph::divide(Id dividend, Id divisor) {
  const std::optional<double> number = constantIn(divisor);
  if (number && hasExactInverse(*number)) return multiply(dividend, constant(1 / *number));
  return apply(Op::Divide, {dividend, divisor});
}

Graph::Id Graph::choose(Id left, Id right, Id yes, Id no) {
  const Id chosen = pick(left, right, yes, no);
  // The later one may fail with the earlier, which then needs no guard of its own.
  return guard(guard(chosen, std::max(left, right)), std::min(left, right));
}

bool Graph::failsWith(Id value, Id watched) const {
  if (value <= watched) return value == watched;
  std::vector<bool> fails(value + 1);
  fails[watched] = true;
  for (Id id = watched + 1; id <= value; ++id) {
    const Node& node = nodes_[id];
    if (node.op == Op::Choose) {
      fails[id] = fails[node.operands[2]] && fails[node.operands[3]];
    } else if (node.op && passesOnFailure(*node.op)) {
      fails[id] = std::ranges::any_of(node.operands, [&](Id operand) { return fails[operand]; });
    }
  }
  return fails[value];
}

Graph::Id Graph::guard(Id value, Id watched) {
  const bool alwaysFinite =
      (watched == rate || !varies(watched)) && !nodes_[watched].op && std::isfinite(nodes_[watched].number);
  return alwaysFinite || failsWith(value, watched) ? value : apply(Op::Fma, {watched, zero, value});
}

std::vector<Scaled> Graph::evaluate(std::span<const double> parameters) const {
  std::vector<Scaled> values(nodes_.size());
  for (Id id = 0; id < size(); ++id) {
    const Node& node = nodes_[id];
    if (node.change == Change::Constant) {
      values[id] = scaledOf(node.number);
    } else if (node.change == Change::Uniform) {
      values[id] = node.op ? resultOf(node, *node.op, [&](Id operand) { return values[operand]; })
                           : scaledOf(parameters[node.index]);
    }
  }
  return values;
}

}  // namespace lyapunov::formula
