#include "engine/formula/schedule.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lyapunov::formula {
namespace {

/// A normal number in f32 too, and small in both precisions.
constexpr double watchedFloor = 0x1p-124;

std::vector<bool> neededFor(const Graph& graph, std::initializer_list<Graph::Id> results) {
  std::vector<bool> needed(graph.size());
  for (const Graph::Id result : results) needed[result] = true;
  for (Graph::Id id = graph.size() - 1; id >= 0; --id) {
    if (!needed[id] || !graph.varies(id)) continue;
    for (const Graph::Id operand : graph[id].operands) needed[operand] = true;
  }
  return needed;
}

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
Graph::Id watchFor(Graph& graph, Graph::Id next, std::initializer_list<Graph::Id> results) {
  Graph::Id least = Graph::one;
  for (const Graph::Id operand : fragileOperands(graph, neededFor(graph, results))) {
    const Graph::Id size = graph.add(graph.apply(Op::Abs, {operand}), graph.constant(watchedFloor));
    least = graph.apply(Op::Choose, {size, least, size, least});
  }
  return least == Graph::one ? next
                             : graph.apply(Op::Choose, {graph.apply(Op::Abs, {next}), least, next, least});
}

/// Renames the registers of code that writes each once, so that one is used again after its last reader.
void reuseRegisters(Code& code) {
  const int reserved = FIRST_UNIFORM_REGISTER + code.uniforms;
  const std::array outputs{&code.warmup.next, &code.warmup.watched, &code.summed.next, &code.summed.watched,
                           &code.slope};
  std::vector<int> reads(code.registers);
  for (const int* output : outputs) ++reads[*output];
  for (const Instruction& instruction : code.instructions) {
    for (const int operand : instruction.operands) ++reads[operand];
  }
  std::vector<int> names(code.registers);
  for (int index = 0; index < reserved; ++index) names[index] = index;
  code.registers = reserved;
  std::vector<int> idle;
  const auto allot = [&](int old) {
    if (idle.empty()) idle.push_back(code.registers++);
    names[old] = idle.back();
    idle.pop_back();
    return names[old];
  };
  for (Instruction& instruction : code.instructions) {
    instruction.result = allot(instruction.result);
    if (instruction.op == Op::Turn) allot(instruction.operands[1]);
    for (int& operand : instruction.operands) {
      if (--reads[operand] == 0 && operand >= reserved) idle.push_back(names[operand]);
      operand = names[operand];
    }
  }
  for (int* output : outputs) *output = names[*output];
}

}  // namespace

Schedule schedule(Graph& graph, Sloped map) {
  const Graph::Id warmupNext = graph.guard(map.value, Graph::x);
  const Graph::Id slope = graph.guard(map.slope, warmupNext);
  const Graph::Id next = graph.guard(warmupNext, map.slope);
  Schedule result;
  const std::vector<bool> own = neededFor(graph, {Graph::zero, next, slope});
  for (Graph::Id id = 0; id < graph.size(); ++id) result.ownUniforms += own[id] && !graph.varies(id) ? 1 : 0;

  const Graph::Id warmupWatched = watchFor(graph, warmupNext, {warmupNext});
  const Graph::Id watched = watchFor(graph, warmupNext, {next, slope});
  const std::vector<bool> inWarmup = neededFor(graph, {warmupNext, warmupWatched});
  const std::vector<bool> inSum = neededFor(graph, {Graph::zero, warmupWatched, next, slope, watched});

  Code& code = result.code;
  std::map<Graph::Id, int> registers{{Graph::x, X_REGISTER}, {Graph::rate, RATE_REGISTER}};
  code.registers = FIRST_UNIFORM_REGISTER;
  for (Graph::Id id = 0; id < graph.size(); ++id) {
    if (!inSum[id] || graph.varies(id)) continue;
    registers[id] = code.registers++;
    result.uniforms.push_back(id);
  }
  code.uniforms = static_cast<int>(result.uniforms.size());

  // A sine and its cosine are two nodes but one instruction.
  std::map<Instruction, int> results;
  const auto emit = [&](const std::vector<bool>& needed) {
    for (Graph::Id id = 0; id < graph.size(); ++id) {
      const Graph::Node& node = graph[id];
      if (!needed[id] || !node.op || registers.contains(id)) continue;
      Instruction instruction{*node.op, 0};
      for (std::size_t at = 0; at < node.operands.size(); ++at) {
        instruction.operands[at] = registers.at(node.operands[at]);
      }
      const auto [place, added] = results.try_emplace(instruction, code.registers);
      registers[id] = place->second + node.index;
      if (!added) continue;
      instruction.result = code.registers++;
      if (node.op == Op::Turn) instruction.operands[1] = code.registers++;
      code.instructions.push_back(instruction);
    }
    return static_cast<int>(code.instructions.size());
  };
  code.warmup = {emit(inWarmup), registers.at(warmupNext), registers.at(warmupWatched)};
  code.summed = {emit(inSum), registers.at(next), registers.at(watched)};
  code.slope = registers.at(slope);
  reuseRegisters(code);
  return result;
}

}  // namespace lyapunov::formula
