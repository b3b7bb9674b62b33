#pragma once

#include <string>
#include <vector>

#include "engine/formula/syntax.hpp"

namespace lyapunov::formula {

struct Statement {
  enum Kind { Step, Derivative, Definition, Primed };

  Kind kind = Step;
  std::string name = "x";
  int column = 1;
  int term = 0;
};

/// Joins statements into a system. In `written` every name but r and pi is still a parameter. Throws bad
/// input with a column.
Syntax joinStatements(const Syntax& written, const std::vector<Statement>& statements);

}  // namespace lyapunov::formula
