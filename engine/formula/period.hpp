#pragma once

#include <optional>

#include "engine/formula/motion.hpp"

namespace lyapunov::formula {

/// Once an orbit has shown a period, its returns may stray by so many times the tolerance of the first.
inline constexpr double returnSlack = 10;

/// They may also stray by only this share of the orbit's nearest miss between returns. An orbit that is still
/// spiralling in to a shorter cycle strays by more.
constexpr double strayShare(bool flow, bool wide) {
  if (flow) return 0.1;
  return wide ? 1e-5 : 1e-2;
}

/// If a map's variable is an angle, as in `x -> mod(..., m)` or `mod(..., m) - pi`, the term of m.
std::optional<int> modulusOf(const Syntax& syntax, int variable);

/// Watches the summed steps for the orbit's returns to where they began. Gives the first gap that the next
/// repeats, if the orbit has kept to it since, or else 0. A map's is in steps, and a multiple of the rates'.
/// A flow's is in maxima of its first variable, and 1 at rest.
Expression watchPeriod(Machine& machine, const Motion& motion, const System& system,
                       const SystemBuild& build);

}  // namespace lyapunov::formula
