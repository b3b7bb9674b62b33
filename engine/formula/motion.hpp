#pragma once

#include "engine/formula/machine.hpp"
#include "engine/formula/system.hpp"

namespace lyapunov::formula {

/// A system's variables in a machine, and one step of them: the map itself, or a flow's by fourth-order
/// Runge-Kutta. Nothing here is computed unless a part comes to need it.
class Motion {
 public:
  Motion(const System& system, Machine& machine);

  const Syntax& syntax() const { return system_.syntax; }
  /// The value of a term that reads no variable.
  Expression fixedTerm(int term) const;
  const Vector& variables() const { return variables_; }
  const Vector& starts() const { return starts_; }
  /// Once a variable is not finite, one of these is not.
  const Vector& next() const { return next_; }
  Expression timeStep() const { return timeStep_; }
  /// A flow's derivative, at the step's start.
  const Vector& velocity() const { return stages_.front().values; }

  /// Where the step takes a tangent vector.
  Vector carried(const Vector& tangent) const;
  /// What a map's step multiplies volumes by.
  Expression determinant() const;
  /// The natural logarithm of that, for a flow: the integral of its divergence.
  Expression divergence() const;

 private:
  struct Stage {
    Vector values;
    std::vector<Vector> jacobian;  ///< By rows.
  };

  std::vector<Sloped> termsAt(const Vector& point, int along, Expression step) const;
  Stage stageAt(const Vector& point, Expression step) const;

  const System& system_;
  Machine& machine_;
  Expression timeStep_;
  Vector starts_;
  Vector variables_;
  std::vector<Stage> stages_;
  Vector next_;
};

}  // namespace lyapunov::formula
