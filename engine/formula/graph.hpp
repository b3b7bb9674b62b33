#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "engine/formula/code.hpp"

namespace lyapunov::formula {

/// Arithmetic in which each distinct subexpression stands once, after its operands, and constants are folded.
/// Nothing is simplified in a way that would hide a value that is not finite.
class Graph {
 public:
  using Id = int;
  /// How often a value changes. A uniform one depends on parameters, but not on the pixel or the step.
  enum class Change { Constant, Uniform, PerPixel, Varying };

  struct Node {
    Change change;
    std::optional<Op> op;  ///< None for an input, a parameter or a constant.
    std::vector<Id> operands;
    int index = 0;  ///< Which parameter or input's register, or which of an operation's results.
    double number = 0;
  };

  static constexpr Id x = 0;
  static constexpr Id rate = 1;
  static constexpr Id zero = 2;
  static constexpr Id one = 3;

  Graph();

  const Node& operator[](Id id) const { return nodes_[id]; }
  int size() const { return static_cast<int>(nodes_.size()); }
  bool varies(Id id) const { return nodes_[id].change == Change::Varying; }
  std::optional<double> constantIn(Id id) const;

  Id constant(double number);
  Id parameter(int index);
  Id input(int index, Change change = Change::Varying);
  Id apply(Op op, std::vector<Id> operands, int result = 0);

  Id negate(Id value);
  Id add(Id left, Id right);
  Id subtract(Id left, Id right);
  Id multiply(Id left, Id right);
  Id divide(Id dividend, Id divisor);
  /// `left < right ? yes : no`, which fails if either side of the comparison has, or the chosen value.
  Id choose(Id left, Id right, Id yes, Id no);
  /// The same with no guard, where a side that is not finite may choose either value.
  Id pick(Id left, Id right, Id yes, Id no) {
    return yes == no ? yes : apply(Op::Choose, {left, right, yes, no});
  }
  Id abs(Id value) { return apply(Op::Abs, {value}); }
  /// `value`, but not finite if `watched` is not. It costs at most one fma: watched * 0 + value.
  Id guard(Id value, Id watched);

  /// Whether `value` is sure not to be finite if `watched` is not.
  bool failsWith(Id value, Id watched) const;

  /// The value of every node that does not vary.
  std::vector<Scaled> evaluate(std::span<const double> parameters) const;

 private:
  Id intern(const Node& node);
  bool isVaryingProduct(Id id) const { return varies(id) && nodes_[id].op == Op::Multiply; }

  std::vector<Node> nodes_;
  std::map<std::tuple<Change, std::optional<Op>, std::vector<Id>, int, std::uint64_t>, Id> ids_;
};

}  // namespace lyapunov::formula
