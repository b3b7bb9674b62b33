#pragma once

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

// clang-format off
enum class Kind {
  X, Rate, Number, Parameter,
  Negate, Add, Subtract, Multiply, Divide, Power,
  Sin, Cos, Tan, Exp, Log, Sqrt, Abs, Tanh, Floor, Min, Max, Mod,
  Less, AtMost, Greater, AtLeast, Equal, Unequal,
  Conditional  ///< A comparison, then the value if it holds and the value if not.
};
// clang-format on

inline bool isComparison(Kind kind) { return kind >= Kind::Less && kind <= Kind::Unequal; }

struct Term {
  Kind kind;
  int column;
  int arity = 0;
  std::array<int, 3> operands{};  ///< Earlier terms.
  double number = 0;
  int parameter = 0;
};

/// A formula as it was written. The last term is the whole.
struct Syntax {
  std::vector<Term> terms;
  std::vector<std::string> parameters;  ///< In order of first use.
};

/// Throws bad input with a column.
Syntax parse(std::string_view text);

}  // namespace formula
}  // namespace lyapunov
