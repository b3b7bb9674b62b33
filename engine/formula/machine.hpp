#pragma once

#include <array>
#include <map>
#include <vector>

#include "engine/formula/schedule.hpp"

namespace lyapunov::formula {

/// A node of a graph, with arithmetic that reads as mathematics. A factor of zero gives zero.
class Expression {
 public:
  Expression(Graph& graph, Graph::Id id) : graph_(&graph), id_(id) {}

  Graph::Id id() const { return id_; }
  Expression with(Graph::Id id) const { return {*graph_, id}; }
  Expression number(double value) const { return with(graph_->constant(value)); }
  Expression applied(Op op) const { return with(graph_->apply(op, {id_})); }

  Expression operator-() const { return with(graph_->negate(id_)); }
  Expression operator+(Expression other) const { return with(graph_->add(id_, other.id_)); }
  Expression operator-(Expression other) const { return with(graph_->subtract(id_, other.id_)); }
  Expression operator/(Expression other) const { return with(graph_->divide(id_, other.id_)); }
  Expression operator*(Expression other) const {
    return with(id_ == Graph::zero || other.id_ == Graph::zero ? Graph::zero
                                                               : graph_->multiply(id_, other.id_));
  }
  Expression operator+(double other) const { return *this + number(other); }
  Expression operator*(double other) const { return *this * number(other); }

  friend Expression abs(Expression value) { return value.applied(Op::Abs); }
  /// `left < right ? yes : no`. A side that is NaN gives `no`.
  friend Expression ifLess(Expression left, Expression right, Expression yes, Expression no);
  friend Expression ifPositive(Expression value, Expression yes, Expression no) {
    return ifLess(value.number(0), value, yes, no);
  }
  friend Expression larger(Expression left, Expression right) { return ifLess(left, right, right, left); }
  friend Expression smaller(Expression left, Expression right) { return ifLess(right, left, right, left); }
  /// 1 or 0.
  friend Expression isLess(Expression left, Expression right) {
    return ifLess(left, right, left.number(1), left.number(0));
  }

 private:
  Graph* graph_;
  Graph::Id id_;
};

using Vector = std::vector<Expression>;

Expression dot(const Vector& left, const Vector& right);
/// The sum of the sizes, which is NaN if one of them is.
Expression sizeOf(const Vector& vector);
Vector scaled(const Vector& vector, Expression factor);
/// left + factor * right
Vector plusScaled(const Vector& left, Expression factor, const Vector& right);

/// State registers, and what each of a system's parts makes of them. A part's assignments happen all at once.
class Machine {
 public:
  Graph& graph() { return compiled_.graph; }
  Expression number(double value) { return {graph(), graph().constant(value)}; }
  /// One of the registers below the state's.
  Expression input(int index, Graph::Change change = Graph::Change::Varying) {
    return {graph(), graph().input(index, change)};
  }

  /// A new register, with its value at the start.
  Expression state(Expression first);
  Vector state(const Vector& first);
  void set(int part, Expression target, Expression value) {
    assignments_[part][graph()[target.id()].index] = value.id();
  }
  void set(int part, const Vector& targets, const Vector& values);

  /// What depends on the pixel but not on the step is worked out at the start, and kept as state.
  Compiled finish();

 private:
  Compiled compiled_;
  int registers_ = FIRST_STATE_REGISTER;
  std::array<std::map<int, Graph::Id>, PARTS> assignments_;
};

}  // namespace lyapunov::formula
