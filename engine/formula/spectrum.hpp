#pragma once

#include "engine/formula/machine.hpp"
#include "engine/formula/system.hpp"

namespace lyapunov::formula {

/// Adds up each exponent's gains, segment by segment, and says what they come to.
class Spectrum {
 public:
  /// At each summed close `gains` count `times` times. `lastIsSum` says that the last is of all exponents
  /// together.
  Spectrum(Machine& machine, Vector gains, bool lastIsSum, Expression times, Expression timeStep,
           bool errors);

  Expression shown(Show show, bool wide) const;

 private:
  Vector sorted() const;
  Expression dimension() const;
  Expression everything(bool wide) const;

  Machine& machine_;
  Expression duration_;
  Vector exponents_;  ///< In Gram-Schmidt's order, which is by size only in the long run.
  Vector errors_;
  Expression sum_;
};

}  // namespace lyapunov::formula
