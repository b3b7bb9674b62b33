#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.hpp"

namespace lyapunov {

template <class... Args>
Error badFormula(int column, fmt::format_string<Args...> format, Args&&... args) {
  return badInput(format, std::forward<Args>(args)...).about("formula", column);
}

namespace formula {

inline constexpr int maxLength = 2000;
inline constexpr int maxNesting = 64;
inline constexpr int maxVariables = 6;

// clang-format off
enum class Kind {
  Variable, Rate, Number, Parameter,
  Negate, Add, Subtract, Multiply, Divide, Power,
  Sin, Cos, Tan, Exp, Log, Sqrt, Abs, Tanh, Floor, Min, Max, Mod,
  Atan, Atan2, Asin, Acos, Sinh, Cosh, Sign, Step,
  Less, AtMost, Greater, AtLeast, Equal, Unequal, And, Or,
  Conditional  ///< A comparison, then the value if it holds and the value if not.
};
// clang-format on

inline bool isComparison(Kind kind) { return kind >= Kind::Less && kind <= Kind::Or; }

struct Term {
  Kind kind;
  int column;
  int arity = 0;
  std::array<int, 3> operands{};  ///< Earlier terms.
  double number = 0;
  int index = 0;  ///< Which variable, or which parameter.
};

/// A map or a flow as it was written, with its named values in place.
struct Syntax {
  std::vector<Term> terms;
  /// Every other name, in order of first use. `e`, `n` and `t` are among them: a scene may give them values.
  std::vector<std::string> parameters;
  std::vector<std::string> variables;
  std::vector<int>
      results;  ///< For each variable, the term of its next value, or of its derivative in a flow.
  bool flow = false;

  bool has(Kind kind) const { return std::ranges::count(terms, kind, &Term::kind) > 0; }
};

/// Throws bad input with a column.
Syntax parse(std::string_view text);
/// One expression, which is the last term. It has no variables.
Syntax parseExpression(std::string_view text);

}  // namespace formula
}  // namespace lyapunov
