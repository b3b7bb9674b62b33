#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formula/code.hpp"
#include "engine/formula/syntax.hpp"

namespace lyapunov {

using Parameters = std::map<std::string, double, std::less<>>;

/// The most numbers that a formula's code can read from the row table.
inline constexpr int maxUniforms = 248;

/// A user's map from x and r to the next x, differentiated and ready for any backend. Copies are cheap.
class Formula {
 public:
  /// Throws bad input with a column.
  explicit Formula(std::string_view text);

  const formula::Syntax& syntax() const;
  const formula::Code& code() const;
  /// In order of first use.
  const std::vector<std::string>& parameterNames() const { return syntax().parameters; }

  /// The parameters' values, in the order of their names. Throws bad input unless `given` has exactly those
  /// names, or if the formula has no x.
  std::vector<double> arguments(const Parameters& given) const;
  /// The code's uniforms for those values.
  std::vector<formula::Scaled> uniforms(const std::vector<double>& arguments) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace lyapunov
