#include "engine/formula/schedule.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/formula/corners.hpp"
#include "engine/formula/emitter.hpp"

namespace lyapunov::formula {
namespace {

/// A normal number in f32 too, and small in both precisions.
constexpr double watchedFloor = 0x1p-124;
/// Every thread of a GPU has room for this many of each letter. With more, each step works them all out.
constexpr std::size_t mostTerms = 16;

/// The divisors, and arguments of roots and logarithms, whose underflow could make a step fail though x is
/// not small. A sum with a number or the rate cannot underflow.
std::set<Graph::Id> fragileOperands(const Graph& graph, const std::vector<bool>& needed) {
  const auto isSolid = [&](Graph::Id id) { return id == Graph::rate || !graph.varies(id); };
  std::set<Graph::Id> fragile;
  for (Graph::Id id = 0; id < std::ssize(needed); ++id) {
    const std::optional<Op> op = graph[id].op;
    if (!needed[id] || (op != Op::Divide && op != Op::Log && op != Op::Sqrt)) continue;
    Graph::Id operand = graph[id].operands.back();
    while (graph[operand].op == Op::Abs || graph[operand].op == Op::Sqrt)
      operand = graph[operand].operands[0];
    const Graph::Node& node = graph[operand];
    const bool isSum = node.op == Op::Add || node.op == Op::Subtract;
    const bool isFused = node.op == Op::Fma || node.op == Op::NegatedFma;
    if (operand == Graph::x || isSolid(operand) || (isSum && std::ranges::any_of(node.operands, isSolid)) ||
        (isFused && isSolid(node.operands[2]))) {
      continue;
    }
    fragile.insert(operand);
  }
  return fragile;
}

/// A value as small as `next`, and small but normal if a fragile operand of the results has underflowed.
Graph::Id watchFor(Graph& graph, Graph::Id next, const std::vector<Graph::Id>& results) {
  Graph::Id least = Graph::one;
  for (const Graph::Id operand : fragileOperands(graph, neededFor(graph, results))) {
    const Graph::Id size = graph.add(graph.abs(operand), graph.constant(watchedFloor));
    least = graph.apply(Op::Choose, {size, least, size, least});
  }
  return least == Graph::one ? next : graph.apply(Op::Choose, {graph.abs(next), least, next, least});
}

/// A node of the same size, to the bit, with no work spent on its sign.
Graph::Id upToSign(Graph& graph, Graph::Id id) {
  const Graph::Node node = graph[id];
  if (node.op == Op::Negate) return upToSign(graph, node.operands[0]);
  if (graph.constantIn(id) == -1) return Graph::one;
  if (!graph.varies(id) || (node.op != Op::Multiply && node.op != Op::Choose)) return id;
  const Graph::Id left = upToSign(graph, node.operands[node.operands.size() - 2]);
  const Graph::Id right = upToSign(graph, node.operands.back());
  if (node.op == Op::Choose) return left == right ? left : id;
  return left == Graph::one || right == Graph::one ? graph.multiply(left, right) : id;
}

/// The needed nodes that depend on the rate and not on x, and that a step has to be given.
std::vector<Graph::Id> termsOfRate(const Graph& graph, const std::vector<bool>& needed,
                                   const std::vector<Graph::Id>& results) {
  std::vector<bool> followsX(needed.size());
  followsX[Graph::x] = true;
  std::set<Graph::Id> read(results.begin(), results.end());
  for (Graph::Id id = Graph::x + 1; id < std::ssize(needed); ++id) {
    const std::vector<Graph::Id>& operands = graph[id].operands;
    followsX[id] = std::ranges::any_of(operands, [&](Graph::Id operand) { return followsX[operand]; });
    if (needed[id] && followsX[id]) read.insert(operands.begin(), operands.end());
  }
  std::erase_if(read, [&](Graph::Id id) { return followsX[id] || !graph.varies(id); });
  if (read.empty() || read.size() > mostTerms) return {Graph::rate};
  return {read.begin(), read.end()};
}

}  // namespace

Compiled compileMap(const Syntax& syntax) {
  Compiled result;
  Graph& graph = result.graph;
  const Sloped map = differentiate(syntax, graph, std::array{Sloped{Graph::x, Graph::one}},
                                   [&](int index) { return graph.parameter(index); })[syntax.results.front()];
  const Graph::Id warmupNext = graph.guard(map.value, Graph::x);
  const Graph::Id slope = graph.guard(map.slope, warmupNext);
  const Graph::Id next = graph.guard(warmupNext, map.slope);
  const std::vector<bool> own = neededFor(graph, {Graph::zero, next, slope});
  for (Graph::Id id = 0; id < graph.size(); ++id) result.ownUniforms += own[id] && !graph.varies(id) ? 1 : 0;

  const auto squared = [&](Graph::Id id) { return graph.multiply(id, id); };
  const Graph::Id sinking = dividesByVanishing(syntax) ? squared(squared(warmupNext)) : warmupNext;
  const Graph::Id warmupWatched = watchFor(graph, sinking, {warmupNext});
  const Graph::Id watched = watchFor(graph, sinking, {next, slope});
  const std::vector<bool> inWarmup = neededFor(graph, {warmupNext, warmupWatched});
  const Graph::Id quickSlope = upToSign(graph, map.slope);
  const std::vector<bool> inQuick = neededFor(graph, {quickSlope, watched});
  const std::vector<bool> inSum =
      neededFor(graph, {Graph::zero, warmupWatched, next, slope, quickSlope, watched});

  Code& code = result.code;
  std::map<Graph::Id, int> registers{{Graph::x, X_REGISTER}, {Graph::rate, RATE_REGISTER}};
  code.registers = FIRST_UNIFORM_REGISTER;
  for (Graph::Id id = 0; id < graph.size(); ++id) {
    if (!inSum[id] || graph.varies(id)) continue;
    registers[id] = code.registers++;
    result.uniforms.push_back(id);
  }
  code.uniforms = static_cast<int>(result.uniforms.size());

  Emitter emitter(graph, registers, code.registers);
  const std::vector<Graph::Id> terms =
      termsOfRate(graph, inSum, {warmupNext, warmupWatched, quickSlope, watched});
  code.rateInstructions = emitter.emit(neededFor(graph, terms));
  for (const Graph::Id term : terms) code.terms.push_back(emitter.registerOf(term));
  code.warmup = {emitter.emit(inWarmup), emitter.registerOf(warmupNext), emitter.registerOf(warmupWatched)};
  code.quick = {emitter.emit(inQuick), code.warmup.next, emitter.registerOf(watched)};
  code.quickSlope = emitter.registerOf(quickSlope);
  code.summed = {emitter.emit(inSum), emitter.registerOf(next), emitter.registerOf(watched)};
  code.slope = emitter.registerOf(slope);
  std::vector<int*> outputs{&code.quickSlope, &code.slope};
  for (StepCode* step : {&code.warmup, &code.quick, &code.summed})
    outputs.insert(outputs.end(), {&step->next, &step->watched});
  for (int& term : code.terms) outputs.push_back(&term);
  emitter.finish(code, outputs);
  return result;
}

}  // namespace lyapunov::formula
