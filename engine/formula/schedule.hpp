#pragma once

#include <vector>

#include "engine/formula/differentiate.hpp"

namespace lyapunov::formula {

struct Compiled {
  Graph graph;
  Code code;
  std::vector<Graph::Id> uniforms;  ///< What each of the code's uniforms holds.
  int ownUniforms =
      0;  ///< How many the formula and its slope need. Watching for underflow takes up to two more.
};

/// Orders the varying work that a map's step needs, and no other. Once the step's next value or summed slope
/// is not finite, no later slope is.
Compiled compileMap(const Syntax& syntax);

}  // namespace lyapunov::formula
