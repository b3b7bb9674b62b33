#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/formula/code.hpp"
#include "engine/formula/syntax.hpp"

namespace lyapunov {

/// The most numbers that a formula's code can read from the row table.
inline constexpr int maxUniforms = 248;

namespace formula {
struct Compiled;
}

/// Code that is ready for any backend, and the way to its uniforms. Copies are cheap.
class Formula {
 public:
  /// The step and slope of a map of one variable. Throws bad input if it needs too many numbers.
  explicit Formula(const formula::Syntax& syntax);
  explicit Formula(formula::Compiled compiled);

  const formula::Code& code() const;
  /// For these values of the parameters, in the order of their names.
  std::vector<formula::Scaled> uniforms(std::span<const double> arguments) const;

 private:
  std::shared_ptr<const formula::Compiled> compiled_;
};

/// The value of an expression with no names but pi and e, such as 2*pi. Throws bad input with a column.
double evaluateConstant(std::string_view text);

}  // namespace lyapunov
