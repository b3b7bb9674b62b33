#include "engine/formula/emitter.hpp"

#include <algorithm>
#include <numeric>

namespace lyapunov::formula {

std::vector<bool> neededFor(const Graph& graph, const std::vector<Graph::Id>& results, Graph::Change least) {
  std::vector<bool> needed(graph.size());
  for (const Graph::Id result : results) needed[result] = true;
  for (Graph::Id id = graph.size() - 1; id >= 0; --id) {
    if (!needed[id] || graph[id].change < least) continue;
    for (const Graph::Id operand : graph[id].operands) needed[operand] = true;
  }
  return needed;
}

int Emitter::emit(const std::vector<bool>& needed) {
  for (Graph::Id id = 0; id < std::ssize(needed); ++id) {
    const Graph::Node& node = graph_[id];
    if (!needed[id] || !node.op || registers_.contains(id)) continue;
    Instruction instruction{*node.op, 0};
    for (std::size_t at = 0; at < node.operands.size(); ++at)
      instruction.operands[at] = registers_.at(node.operands[at]);
    // A sine and its cosine are two nodes but one instruction.
    const auto [place, added] = results_.try_emplace(instruction, count_);
    registers_[id] = place->second + node.index;
    if (!added) continue;
    instruction.result = count_++;
    if (node.op == Op::Turn) instruction.operands[1] = count_++;
    instructions_.push_back(instruction);
  }
  return static_cast<int>(instructions_.size());
}

/// Lets the instruction that computes `from` write to `to` instead, if none after it reads that.
bool Emitter::writeDirectly(int from, int to) {
  const auto writer = std::ranges::find(instructions_, from, &Instruction::result);
  const auto reads = [to](const Instruction& instruction) {
    return std::ranges::count(instruction.operands, to) > 0;
  };
  if (from < reserved_ || writer == instructions_.end() || writer->op == Op::Turn ||
      std::any_of(writer + 1, instructions_.end(), reads)) {
    return false;
  }
  writer->result = to;
  for (Instruction& instruction : instructions_) std::ranges::replace(instruction.operands, from, to);
  return true;
}

void Emitter::assign(const std::map<int, Graph::Id>& values) {
  std::map<int, int> sources;
  for (const auto& [to, id] : values) {
    if (registerOf(id) != to) sources[to] = registerOf(id);
  }
  std::map<int, int> moves = sources;
  for (auto& [to, from] : moves) {
    if (!sources.contains(from)) continue;
    instructions_.insert(instructions_.begin(), {Op::Move, count_, {from}});
    from = count_++;
  }
  std::map<int, int> renamed;
  std::erase_if(moves, [&](const auto& move) {
    return !renamed.contains(move.second) && writeDirectly(move.second, move.first) &&
           renamed.emplace(move.second, move.first).second;
  });
  for (const auto& [to, from] : moves)
    instructions_.push_back({Op::Move, to, {renamed.contains(from) ? renamed[from] : from}});
}

void Emitter::finish(Code& code, std::span<int* const> outputs) {
  std::vector<int> reads(count_);
  for (const int* output : outputs) ++reads[*output];
  for (const Instruction& instruction : instructions_) {
    for (const int operand : instruction.operands) ++reads[operand];
  }
  std::vector<int> names(count_);
  std::iota(names.begin(), names.end(), 0);
  int used = reserved_;
  std::vector<int> idle;
  const auto allot = [&](int old) {
    if (old < reserved_) return old;
    if (idle.empty()) idle.push_back(used++);
    names[old] = idle.back();
    idle.pop_back();
    return names[old];
  };
  for (Instruction instruction : instructions_) {
    instruction.result = allot(instruction.result);
    if (instruction.op == Op::Turn) allot(instruction.operands[1]);
    for (int& operand : instruction.operands) {
      if (--reads[operand] == 0 && operand >= reserved_) idle.push_back(names[operand]);
      operand = names[operand];
    }
    code.instructions.push_back(instruction);
  }
  for (int* output : outputs) *output = names[*output];
  code.registers = std::max(code.registers, used);
}

}  // namespace lyapunov::formula
