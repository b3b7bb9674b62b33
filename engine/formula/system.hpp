#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/formula/formula.hpp"

namespace lyapunov {

/// What a field holds. The last two are for one point. The columns of `Everything` hold each exponent, then
/// each error, in parts. `PeriodOrRest` is the period, but -1 for a flow at rest.
enum class Show {
  Exponent,
  Exponent2,
  Exponent3,
  Exponent4,
  Exponent5,
  Exponent6,
  Sum,
  Dimension,
  Period,
  Error,
  Everything,
  PeriodOrRest
};

constexpr bool watchesPeriod(Show show) { return show == Show::Period || show == Show::PeriodOrRest; }

inline constexpr std::array<std::string_view, 10> showNames{
    "exponent",  "exponent2", "exponent3", "exponent4", "exponent5",
    "exponent6", "sum",       "dimension", "period",    "error"};

namespace formula {

/// A float32 holds a third of a double exactly.
inline constexpr int partsPerNumber = 3;
/// A system's exponent below this is -inf.
inline constexpr double leastSystemExponent = -0x1p55;
/// A neutral orbit's slopes multiply to fewer bits than this, by where it starts and ends.
inline constexpr double neutralBits = 5;

/// Where one of a system's names gets its value: constant + up * the pixel's one coordinate + across * its
/// other.
struct Source {
  enum class Kind { Number, Step, Time };

  Kind kind = Kind::Number;
  double constant = 0;
  double up = 0;
  double across = 0;
  double depth = 0;  ///< The weight of a volume's third coordinate.
};

/// A map or flow with a value for each of its names, and a start.
struct System {
  Syntax syntax;                ///< With the starts' terms and parameters too.
  std::vector<Source> sources;  ///< For each parameter.
  std::vector<int> starts;      ///< For each variable, its term.
  bool usesRate = false;        ///< In its step.
  double timeStep = 1;

  int variables() const { return static_cast<int>(starts.size()); }
  bool countsSteps() const;
  /// For Formula::uniforms: each source's constant, then the time step.
  std::vector<double> arguments() const;
};

/// Where the tangent vectors start: orthonormal, and along no axis or diagonal.
std::vector<std::vector<double>> firstTangents(int variables);

/// How near an orbit must come back to count as periodic, as a share of its size.
double returnTolerance(bool flow, bool wide);

struct SystemBuild {
  Show show = Show::Exponent;
  bool wide = true;        ///< For f64.
  bool unbounded = false;  ///< For the form in which nothing underflows.
  int period = 1;          ///< The steps after which the rates repeat, or 0 if they never do.
};

/// The most steps between a system's flushes.
int flushSteps(const System& system, Show show, bool wide);

/// The code that takes an orbit from its start to what is shown, and computes nothing else.
Formula compileSystem(const System& system, const SystemBuild& build);

}  // namespace formula
}  // namespace lyapunov
