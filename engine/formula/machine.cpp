#include "engine/formula/machine.hpp"

#include "engine/formula/emitter.hpp"

namespace lyapunov::formula {

Expression ifLess(Expression left, Expression right, Expression yes, Expression no) {
  Graph& graph = *left.graph_;
  const auto bound = graph.constantIn(left.id_);
  const auto decided = [&](Graph::Id value) { return bound < graph.constantIn(value) ? yes.id_ : no.id_; };
  if (bound && graph.constantIn(right.id_)) return left.with(decided(right.id_));
  // A choice between two numbers needs no second comparison.
  const std::vector<Graph::Id> parts = graph[right.id_].operands;
  if (bound && graph[right.id_].op == Op::Choose && graph.constantIn(parts[2]) && graph.constantIn(parts[3]))
    return left.with(graph.pick(parts[0], parts[1], decided(parts[2]), decided(parts[3])));
  return left.with(graph.pick(left.id_, right.id_, yes.id_, no.id_));
}

Expression dot(const Vector& left, const Vector& right) {
  Expression sum = left[0].number(0);
  for (std::size_t index = 0; index < left.size(); ++index) sum = sum + left[index] * right[index];
  return sum;
}

Expression sizeOf(const Vector& vector) {
  Expression sum = vector[0].number(0);
  for (const Expression part : vector) sum = sum + abs(part);
  return sum;
}

Vector scaled(const Vector& vector, Expression factor) {
  return plusScaled(Vector(vector.size(), factor.number(0)), factor, vector);
}

Vector plusScaled(const Vector& left, Expression factor, const Vector& right) {
  Vector sum;
  for (std::size_t index = 0; index < left.size(); ++index)
    sum.push_back(left[index] + factor * right[index]);
  return sum;
}

Expression Machine::state(Expression first) {
  const Expression held = input(registers_++);
  set(PART_START, held, first);
  return held;
}

Vector Machine::state(const Vector& first) {
  Vector held;
  for (const Expression part : first) held.push_back(state(part));
  return held;
}

void Machine::set(int part, const Vector& targets, const Vector& values) {
  for (std::size_t index = 0; index < targets.size(); ++index) set(part, targets[index], values[index]);
}

Compiled Machine::finish() {
  using Change = Graph::Change;
  const Graph& all = graph();
  const auto neededBy = [&](int part) {
    std::vector<Graph::Id> results;
    for (const auto& assignment : assignments_[part]) results.push_back(assignment.second);
    return neededFor(all, results, part == PART_START ? Change::PerPixel : Change::Varying);
  };
  std::array<std::vector<bool>, PARTS> needed;
  std::map<Graph::Id, int> kept;
  for (int part = PARTS - 1; part >= PART_START; --part) {
    needed[part] = neededBy(part);
    for (Graph::Id id = 0; id < all.size() && part != PART_START; ++id) {
      if (!needed[part][id] || all[id].change != Change::PerPixel || kept.contains(id)) continue;
      assignments_[PART_START][registers_] = id;
      kept[id] = registers_++;
    }
  }

  Code& code = compiled_.code;
  code.firstUniform = registers_;
  code.readsRate = needed[PART_WARM_STEP][Graph::rate] || needed[PART_STEP][Graph::rate];
  std::map<Graph::Id, int> given;
  for (Graph::Id id = 0; id < all.size(); ++id) {
    if (all[id].change >= Change::PerPixel) {
      if (!all[id].op) given[id] = all[id].index;
    } else if (id == Graph::zero ||
               std::ranges::any_of(needed, [id](const auto& some) { return some[id]; })) {
      given[id] = code.firstUniform + code.uniforms++;
      compiled_.uniforms.push_back(id);
    }
  }
  compiled_.ownUniforms = code.uniforms;
  for (int part = 0; part < PARTS; ++part) {
    Emitter emitter(all, given, code.firstUniform + code.uniforms);
    emitter.emit(needed[part]);
    emitter.assign(assignments_[part]);
    emitter.finish(code);
    code.parts[part + 1] = static_cast<int>(code.instructions.size());
    for (const auto& [id, index] : kept) given[id] = index;
  }
  return std::move(compiled_);
}

}  // namespace lyapunov::formula
