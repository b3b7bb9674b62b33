#pragma once

#include "engine/formula/syntax.hpp"

// The names that have a meaning unless they are given another.
namespace lyapunov::formula {

/// With r as a name like any other, and not the pattern's rate.
Syntax withRateAsName(Syntax syntax);

/// Whether e stands only as in e^x. Anywhere else, as in 1 - e or e^2, it is more often a parameter than
/// Euler's number.
bool meansEulersNumber(const Syntax& syntax);

}  // namespace lyapunov::formula
