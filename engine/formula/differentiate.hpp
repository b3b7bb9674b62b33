#pragma once

#include <functional>

#include "engine/formula/graph.hpp"
#include "engine/formula/syntax.hpp"

namespace lyapunov::formula {

/// A value and its derivative along some direction.
struct Sloped {
  Graph::Id value;
  Graph::Id slope = Graph::zero;
};

/// Adds every term and its slope to the graph, for these values and slopes of the variables. A value is not
/// finite if any term that it depends on is not, counting only the chosen side of a conditional. At a corner
/// or a jump the slope is that of the chosen piece.
std::vector<Sloped> differentiate(const Syntax& syntax, Graph& graph, std::span<const Sloped> variables,
                                  const std::function<Graph::Id(int parameter)>& parameterValue);

}  // namespace lyapunov::formula
