#include "engine/formula/schedule.hpp"

#include <map>

namespace lyapunov::formula {
namespace {

std::vector<bool> neededFor(const Graph& graph, std::initializer_list<Graph::Id> results) {
  std::vector<bool> needed(graph.size());
  for (const Graph::Id result : results) needed[result] = true;
  for (Graph::Id id = graph.size() - 1; id >= 0; --id) {
    if (!needed[id] || !graph.varies(id)) continue;
    for (const Graph::Id operand : graph[id].operands) needed[operand] = true;
  }
  return needed;
}

}  // namespace

Schedule schedule(Graph& graph, Sloped map) {
  const Graph::Id warmupNext = graph.guard(map.value, Graph::x);
  const Graph::Id slope = graph.guard(map.slope, warmupNext);
  const Graph::Id next = graph.guard(warmupNext, map.slope);
  const std::vector<bool> inWarmup = neededFor(graph, {warmupNext});
  const std::vector<bool> inSum = neededFor(graph, {Graph::zero, warmupNext, next, slope});

  Schedule result;
  Code& code = result.code;
  std::map<Graph::Id, int> registers{{Graph::x, xRegister}, {Graph::rate, rateRegister}};
  code.registers = firstUniformRegister;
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
      instruction.result = code.registers;
      code.registers += node.op == Op::Turn ? 2 : 1;
      code.instructions.push_back(instruction);
    }
  };
  emit(inWarmup);
  code.warmupInstructions = static_cast<int>(code.instructions.size());
  emit(inSum);
  code.warmupNext = registers.at(warmupNext);
  code.next = registers.at(next);
  code.slope = registers.at(slope);
  return result;
}

}  // namespace lyapunov::formula
