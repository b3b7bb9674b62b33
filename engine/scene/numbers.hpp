#pragma once

#include <compare>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "engine/scene/view.hpp"

namespace lyapunov {

/// A rate, a parameter or a variable's start: a number that orbits depend on, and that users know by name.
struct NumberName {
  enum class Kind { None, Rate, Parameter, Start };

  Kind kind = Kind::None;
  std::string name;  ///< The letter, the parameter or the variable.

  static NumberName rate(char letter) { return {Kind::Rate, {letter}}; }
  /// As an axis is labelled: `A`, `k` or `x0`. Empty for none.
  std::string text() const { return kind == Kind::Start ? name + "0" : name; }
  /// Of the setting that holds it.
  std::string key() const;

  auto operator<=>(const NumberName&) const = default;
};

/// What such a number is given: nothing, a value, a range that makes it an axis or, for a start, an
/// expression.
using Amount = std::variant<std::monostate, double, Range, std::string>;
using Amounts = std::map<std::string, Amount, std::less<>>;
using Parameters = std::map<std::string, double, std::less<>>;

/// The numbers that a view's two ranges are of.
struct Axes {
  NumberName a = NumberName::rate('A');
  NumberName b = NumberName::rate('B');
  /// Ranges that have no direction: those of unused letters, and any that are too many.
  std::map<NumberName, Range> spare;

  bool operator==(const Axes&) const = default;
};

}  // namespace lyapunov
