#include "engine/formula/recording.hpp"

#include <algorithm>
#include <bit>

namespace lyapunov::formula {
namespace {

template <class Scalar, class Bits>
std::uint64_t sumOfBits(std::uint64_t left, std::uint64_t right) {
  return std::bit_cast<Bits>(std::bit_cast<Scalar>(static_cast<Bits>(left)) +
                             std::bit_cast<Scalar>(static_cast<Bits>(right)));
}

}  // namespace

int Recording::intern(const Operation& operation) {
  const auto [place, added] = places_.try_emplace(operation, static_cast<int>(operations_.size()));
  if (added) operations_.push_back(operation);
  return place->second;
}

std::optional<std::uint64_t> Recording::bitsOf(int value) const {
  if (value < 0 || operations_[value].kind != Primitive::Constant) return std::nullopt;
  return operations_[value].number;
}

std::optional<int> Recording::negationIn(int value) const {
  const Operation& operation = operations_[value];
  if (operation.kind != Primitive::Xor || bitsOf(operation.operands[1]) != sign_) return std::nullopt;
  return operation.operands[0];
}

std::optional<int> Recording::folded(Primitive kind, int left, int right) {
  const auto a = bitsOf(left);
  const auto b = bitsOf(right);
  if (kind == Primitive::Xor && a == 0U) return right;
  if (!a || !b) return std::nullopt;
  if (kind == Primitive::And) return constant(*a & *b);
  if (kind == Primitive::Or) return constant(*a | *b);
  if (kind == Primitive::Xor) return constant(*a ^ *b);
  if (kind != Primitive::Add) return std::nullopt;
  return constant(wide_ ? sumOfBits<double, std::uint64_t>(*a, *b) : sumOfBits<float, std::uint32_t>(*a, *b));
}

std::optional<int> Recording::simplified(Primitive kind, int first, int second, int third) {
  using enum Primitive;
  if (kind == Fma) {
    if (const auto factor = negationIn(first)) return apply(NegatedFma, *factor, second, third);
    if (const auto factor = negationIn(second)) return apply(NegatedFma, first, *factor, third);
  } else if (kind == Add) {
    if (const auto term = negationIn(first)) return apply(Subtract, second, *term);
  } else if (kind == Xor) {
    const Operation flipped = operations_[second];
    const auto mask = bitsOf(flipped.operands[1]);
    if (flipped.kind == And && flipped.operands[0] == first && mask == sign_)
      return apply(And, first, constant(sign_ - 1));
  } else if (kind == Lesser && hasLesserSize_) {
    const Operation magnitude = operations_[second];
    if (magnitude.kind == And && bitsOf(magnitude.operands[1]) == sign_ - (sign_ >> 31U))
      return apply(LesserSize, first, magnitude.operands[0]);
  } else if (kind == Pick) {
    if (second == third) return second;
    const auto [left, right, none] = operations_[first].operands;
    if (operations_[first].kind != IsLess) return std::nullopt;
    if (second == left && third == right) return apply(Min, left, right);
    if (second == right && third == left) return apply(Max, right, left);
  }
  return folded(kind, first, second);
}

int Recording::apply(Primitive kind, int first, int second, int third) {
  const std::optional<int> simpler = simplified(kind, first, second, third);
  return simpler ? *simpler : intern({kind, {first, second, third}});
}

Trace Recording::finish(const std::map<int, int>& results) {
  // A store waits for the last reader of what it replaces, so it needs a value of its own.
  std::map<int, int> stores;
  for (const auto& [index, value] : results) {
    if (value == given(Primitive::State, index)) continue;
    stores[index] = isGiven(operations_[value].kind) ? apply(Primitive::Copy, value) : value;
  }
  std::vector<int> lastReader(operations_.size(), -1);
  for (const auto& [index, value] : stores) lastReader[value] = value;
  for (int at = static_cast<int>(operations_.size()) - 1; at >= 0; --at) {
    for (const int operand : operations_[at].operands) {
      if (lastReader[at] >= 0 && operand >= 0) lastReader[operand] = std::max(lastReader[operand], at);
    }
  }
  std::multimap<int, int> due;
  for (const auto& [index, value] : stores)
    due.emplace(std::max(value, lastReader[given(Primitive::State, index)]), index);

  Trace trace;
  std::vector<int> places(operations_.size());
  for (int at = 0; at < std::ssize(operations_); ++at) {
    if (lastReader[at] < 0) continue;
    places[at] = static_cast<int>(trace.size());
    for (int& operand : trace.emplace_back(operations_[at]).operands)
      operand = operand < 0 ? -1 : places[operand];
    for (auto [store, end] = due.equal_range(at); store != end; ++store)
      trace.push_back({Primitive::Store,
                       {places[stores[store->second]], -1, -1},
                       static_cast<std::uint64_t>(store->second)});
  }
  return trace;
}

}  // namespace lyapunov::formula
