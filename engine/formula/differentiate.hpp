#pragma once

#include "engine/formula/graph.hpp"
#include "engine/formula/syntax.hpp"

namespace lyapunov::formula {

/// A value and its derivative with respect to x.
struct Sloped {
  Graph::Id value;
  Graph::Id slope = Graph::zero;
};

/// Adds the formula and its slope to the graph. The value is not finite if any term that it depends on is
/// not, counting only the chosen side of a conditional. At a corner or a jump the slope is that of the chosen
/// piece.
Sloped differentiate(const Syntax& syntax, Graph& graph);

}  // namespace lyapunov::formula
