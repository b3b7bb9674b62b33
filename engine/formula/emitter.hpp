#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/formula/graph.hpp"

namespace lyapunov::formula {

/// The nodes that the results need. What changes less than `least` is given, so its operands are not needed.
std::vector<bool> neededFor(const Graph& graph, const std::vector<Graph::Id>& results,
                            Graph::Change least = Graph::Change::Varying);

/// Turns a graph's nodes into instructions.
class Emitter {
 public:
  /// `given` has the register of each node that is not computed here. All are below `reserved`.
  Emitter(const Graph& graph, std::map<Graph::Id, int> given, int reserved)
      : graph_(graph), registers_(std::move(given)), reserved_(reserved), count_(reserved) {}

  /// Adds the needed nodes that are not there yet, and gives the number of instructions so far.
  int emit(const std::vector<bool>& needed);
  int registerOf(Graph::Id id) const { return registers_.at(id); }
  /// Ends with the reserved registers taking these nodes' values, all at once.
  void assign(const std::map<int, Graph::Id>& values);

  /// Appends the instructions to the code, using each register again after its last reader. `outputs` hold
  /// registers that are read afterwards, and are renamed with them.
  void finish(Code& code, std::span<int* const> outputs = {});

 private:
  bool writeDirectly(int from, int to);

  const Graph& graph_;
  std::map<Graph::Id, int> registers_;
  int reserved_;
  int count_;
  std::vector<Instruction> instructions_;
  std::map<Instruction, int> results_;
};

}  // namespace lyapunov::formula
