#include "engine/formula/motion.hpp"

#include <bit>

namespace lyapunov::formula {
namespace {

/// How far into the step each of Runge-Kutta's stages looks.
constexpr std::array<double, 4> stageShares{0, 0.5, 0.5, 1};

Vector rungeKuttaSum(const Vector& from, Expression timeStep, const std::vector<Vector>& stages) {
  const Expression one = timeStep.number(1);
  const Vector sum =
      plusScaled(plusScaled(stages[0], one, stages[3]), one.number(2), plusScaled(stages[1], one, stages[2]));
  return plusScaled(from, timeStep / one.number(6), sum);
}

Vector product(const std::vector<Vector>& rows, const Vector& vector) {
  Vector result;
  for (const Vector& row : rows) result.push_back(dot(row, vector));
  return result;
}

}  // namespace

Motion::Motion(const System& system, Machine& machine)
    : system_(system),
      machine_(machine),
      timeStep_(machine.graph(), machine.graph().parameter(static_cast<int>(system.sources.size()))) {
  const Expression zero = machine.number(0);
  const std::vector<Sloped> starts = termsAt(Vector(system.variables(), zero), -1, zero);
  for (const int term : system.starts) starts_.push_back(zero.with(starts[term].value));
  variables_ = machine.state(starts_);
  const Expression step = system.countsSteps() ? machine.state(zero) : zero;
  for (const int part : {PART_WARM_STEP, PART_STEP}) {
    if (system.countsSteps()) machine.set(part, step, step + 1);
  }

  stages_.push_back(stageAt(variables_, step));
  next_ = velocity();
  if (system.syntax.flow) {
    std::vector<Vector> slopes{velocity()};
    for (const double share : std::span(stageShares).subspan(1)) {
      stages_.push_back(stageAt(plusScaled(variables_, timeStep_ * share, slopes.back()), step + share));
      slopes.push_back(stages_.back().values);
    }
    next_ = rungeKuttaSum(variables_, timeStep_, slopes);
  }
  Graph& graph = machine.graph();
  for (std::size_t index = 0; index < next_.size(); ++index) {
    const Graph::Id held = variables_[index].id();
    if (std::ranges::any_of(next_, [&](Expression next) { return graph.failsWith(next.id(), held); }))
      continue;
    next_[index] = zero.with(graph.guard(next_[index].id(), held));
  }
  for (const int part : {PART_WARM_STEP, PART_STEP}) machine.set(part, variables_, next_);
}

std::vector<Sloped> Motion::termsAt(const Vector& point, int along, Expression step) const {
  std::vector<Sloped> seeds;
  for (const Expression value : point)
    seeds.push_back({value.id(), std::ssize(seeds) == along ? Graph::one : Graph::zero});
  return differentiate(system_.syntax, machine_.graph(), seeds, [&](int index) {
    const Source& source = system_.sources[index];
    if (source.kind != Source::Kind::Number)
      return (source.kind == Source::Kind::Step ? step : step * timeStep_).id();
    const Expression up = machine_.input(UP_REGISTER, Graph::Change::PerPixel);
    const Expression across = machine_.input(ACROSS_REGISTER, Graph::Change::PerPixel);
    const Expression depth = machine_.input(DEPTH_REGISTER, Graph::Change::PerPixel);
    const Expression varying = up * source.up + across * source.across + depth * source.depth;
    const bool isAxis = varying.id() != Graph::zero && source.constant == 0;
    return (isAxis ? varying : varying + step.with(machine_.graph().parameter(index))).id();
  });
}

Expression Motion::fixedTerm(int term) const {
  const Expression zero = machine_.number(0);
  return zero.with(termsAt(Vector(variables_.size(), zero), -1, zero)[term].value);
}

Motion::Stage Motion::stageAt(const Vector& point, Expression step) const {
  Stage stage{{}, std::vector<Vector>(point.size())};
  for (int column = 0; column < std::ssize(point); ++column) {
    const std::vector<Sloped> terms = termsAt(point, column, step);
    for (std::size_t row = 0; row < point.size(); ++row) {
      const Sloped result = terms[system_.syntax.results[row]];
      if (column == 0) stage.values.push_back(step.with(result.value));
      stage.jacobian[row].push_back(step.with(result.slope));
    }
  }
  return stage;
}

Vector Motion::carried(const Vector& tangent) const {
  std::vector<Vector> slopes{product(stages_[0].jacobian, tangent)};
  if (!system_.syntax.flow) return slopes[0];
  for (std::size_t stage = 1; stage < stages_.size(); ++stage) {
    slopes.push_back(
        product(stages_[stage].jacobian, plusScaled(tangent, timeStep_ * stageShares[stage], slopes.back())));
  }
  return rungeKuttaSum(tangent, timeStep_, slopes);
}

Expression Motion::determinant() const {
  // The minor of each set of columns with as many of the first rows, by expansion along the last of them.
  const std::vector<Vector>& rows = stages_[0].jacobian;
  Vector minors{machine_.number(1)};
  for (unsigned columns = 1; columns < 1U << rows.size(); ++columns) {
    Expression sum = machine_.number(0);
    for (unsigned column = 0; column < rows.size(); ++column) {
      if ((columns >> column & 1U) == 0) continue;
      const Expression term = rows[std::popcount(columns) - 1][column] * minors[columns ^ 1U << column];
      sum = std::popcount(columns >> column) % 2 == 1 ? sum + term : sum - term;
    }
    minors.push_back(sum);
  }
  return minors.back();
}

Expression Motion::divergence() const {
  std::vector<Vector> traces;
  for (const Stage& stage : stages_) {
    Expression trace = machine_.number(0);
    for (std::size_t index = 0; index < variables_.size(); ++index)
      trace = trace + stage.jacobian[index][index];
    traces.push_back({trace});
  }
  return rungeKuttaSum({machine_.number(0)}, timeStep_, traces)[0];
}

}  // namespace lyapunov::formula
