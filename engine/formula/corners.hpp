#pragma once

#include "engine/formula/syntax.hpp"

namespace lyapunov::formula {

/// Whether a variable that underflows might take another piece of the formula than its true value would. It
/// errs towards "may": the tent's corner, at a half, is clear of zero, but one at a parameter is not known to
/// be.
bool mayBendAtZero(const Syntax& syntax);

/// Whether it divides by a term that vanishes with its variables, as x*y/(x + y) does. A product that
/// underflows then matters long before a variable does.
bool dividesByVanishing(const Syntax& syntax);

}  // namespace lyapunov::formula
