#include "engine/formula/system.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "engine/formula/corners.hpp"
#include "engine/formula/period.hpp"
#include "engine/formula/spectrum.hpp"
#include "engine/formula/tangents.hpp"

namespace lyapunov::formula {
namespace {

/// Rates of up to 4 can take an orbit through the whole of f32's range only in a longer pattern.
constexpr int longestSafePattern = 45;

bool hasAny(const Syntax& syntax, std::initializer_list<Kind> kinds) {
  return std::ranges::any_of(kinds, [&](Kind kind) { return syntax.has(kind); });
}

int exponentsFor(Show show, int variables) {
  if (watchesPeriod(show)) return 0;
  if (show == Show::Error) return 1;
  return show < Show::Sum ? static_cast<int>(show) + 1 : variables;
}

/// The sum needs none but to tell whether an underflow can grow.
int vectorsFor(Show show, int variables) {
  return std::min({exponentsFor(show, variables), variables - 1, show == Show::Sum ? 1 : maxVariables});
}

/// Fills in a machine's parts.
class SystemCompiler {
 public:
  SystemCompiler(const System& system, const SystemBuild& build)
      : system_(system),
        build_(build),
        motion_(system, machine_),
        zero_(machine_.number(0)),
        one_(machine_.number(1)),
        tangents_(machine_, motion_, build, vectors(), needsVolume(), system.syntax.flow) {}

  Compiled run() {
    const Expression fate = machine_.input(FATE_REGISTER);
    const Expression result = machine_.input(RESULT_REGISTER);
    const Expression running = machine_.input(RUNNING_REGISTER);
    const Expression repeats = machine_.input(REPEATS_REGISTER);
    const Vector before = cycles() ? machine_.state(firstVariables()) : Vector{};
    const Expression period =
        watchesPeriod(build_.show) ? watchPeriod(machine_, motion_, system_, build_) : zero_;
    watchRange();

    for (const bool summed : {false, true}) {
      const int part = summed ? PART_CLOSE : PART_WARM_CLOSE;
      const auto [gains, turned] = tangents_.close(summed, running, cycles());
      Expression repeated = zero_;
      if (cycles()) {
        // A tangent vector repeats its direction unless the cycle's eigenvalues are complex.
        const Expression moved = sizeOf(plusScaled(motion_.variables(), -one_, before));
        repeated = ifPositive(moved, zero_, isLess(turned, zero_.number(build_.wide ? 0x1p-30 : 0x1p-20)));
        machine_.set(part, before, motion_.variables());
      }
      if (summed && watchesPeriod(build_.show)) repeated = ifPositive(period, repeated, zero_);
      if (summed && !gains.empty()) repeated = ifLess(zero_.number(vanishedBits), gains[0], repeated, one_);
      machine_.set(part, result, repeated);
      machine_.set(part, fate,
                   closedFate(part, running, gains.empty() ? zero_ : gains[0] * repeated * repeats, summed));
      if (!summed || gains.empty()) continue;
      const bool errors = build_.show == Show::Error || build_.show == Show::Everything;
      const Spectrum spectrum(machine_, gains, needsVolume(), running * (repeated * repeats + 1),
                              motion_.timeStep(), errors);
      machine_.set(PART_FINISH, result, spectrum.shown(build_.show, build_.wide));
    }
    if (watchesPeriod(build_.show)) machine_.set(PART_FINISH, result, period);
    return machine_.finish();
  }

 private:
  int wanted() const { return exponentsFor(build_.show, system_.variables()); }
  int vectors() const { return vectorsFor(build_.show, system_.variables()); }

  /// The last exponent is what the others leave of their sum.
  bool needsVolume() const { return wanted() == system_.variables(); }

  bool cycles() const { return !system_.syntax.flow && !system_.countsSteps() && build_.period > 0; }

  /// A first segment compares with what no orbit returns to.
  Vector firstVariables() {
    return {motion_.variables().size(), machine_.number(build_.wide ? -0x1.2345p900 : -0x1.2345p100)};
  }

  /// How the ends of the precision's range could make this system's result wrong.
  struct Risks {
    bool mayReturn;   ///< A variable that has sunk could climb back between two flushes.
    bool singular;    ///< It divides by something that can vanish.
    bool doubtful;    ///< No tangent vector tells what underflow would cost.
    bool partsStray;  ///< A part of a step can leave the range while its result stays, as in 1/(1 + exp(-x)).
  };

  Risks risks() const {
    const Syntax& syntax = system_.syntax;
    const bool mayReturn = hasAny(syntax, {Kind::Exp, Kind::Tanh, Kind::Cosh}) || build_.period == 0 ||
                           build_.period > longestSafePattern;
    const bool unwatched = vectors() == 0 && (wanted() == 0 || syntax.flow);
    const bool singular = dividesByVanishing(syntax);
    return {.mayReturn = mayReturn,
            .singular = singular,
            .doubtful = singular || mayBendAtZero(syntax) || (unwatched && mayReturn),
            .partsStray = singular || (hasAny(syntax, {Kind::Exp, Kind::Cosh}) && syntax.has(Kind::Divide))};
  }

  /// Watches, at each flush, for an escape and for whatever this form cannot get right.
  void watchRange() {
    const Vector& variables = motion_.variables();
    const double largest =
        build_.wide ? std::numeric_limits<double>::max() : std::numeric_limits<float>::max();
    const auto ifLost = [&](Expression yes, Expression no) {
      return ifLess(sizeOf(variables), zero_.number(largest), no, yes);
    };
    trouble_ = {machine_.state(zero_)};
    if (build_.unbounded) {
      const Expression lost = ifLost(one_, zero_);
      machine_.set(PART_WARM_FLUSH, trouble_[0], larger(trouble_[0], lost));
      machine_.set(PART_FLUSH, trouble_[0], larger(trouble_[0], smaller(lost + tangents_.strayed(), one_)));
      return;
    }
    const Expression depth = zero_.number(build_.wide ? std::ldexp(0x1p-1020, unseenBits()) : 0x1p-90);
    const auto [mayReturn, singular, doubtful, partsStray] = risks();
    // Without an exponential or a long pattern, a variable climbs at most half as fast.
    Expression doubtfulDepth = build_.wide && !mayReturn ? zero_.number(0x1p-700) : depth;
    if (singular) doubtfulDepth = zero_.number(build_.wide ? 0x1p-120 : 0x1p-30);
    const Expression refused = zero_.number(refusedFate);
    const Expression least = watchLeast(doubtful);
    const Expression leastNormal = zero_.number(build_.wide ? 0x1p-1022 : 0x1p-126);

    // What underflow took from a variable grows no faster than the first tangent vector. It is harmless until
    // that has gained most of the range. The debt is 1 more than the bits gained, or 0 if nothing has sunk.
    debt_ = {machine_.state(zero_), machine_.state(zero_)};
    for (const bool summed : {false, true}) {
      const int part = summed ? PART_FLUSH : PART_WARM_FLUSH;
      const Expression owed = ifPositive(debt_[0], debt_[0], isLess(least, depth));
      const Expression debt = ifPositive(owed, larger(owed + tangents_.flushedBits(summed), one_), zero_);
      Expression now = ifLess(safeBits(), debt, refused, summed ? tangents_.strayed() : zero_);
      if (doubtful) now = ifLess(least, doubtfulDepth, refused, now);
      if (vectors() > 0 && (mayReturn || !build_.wide)) {
        // A vector that has lost its part along a sunken variable no longer tells how that would grow.
        now = ifLess(least, firstZero() * 2, ifLess(tangents_.leastPart(), leastNormal, refused, now), now);
      }
      now = ifLost(partsStray ? refused : ifPositive(debt, refused, one_), now);
      machine_.set(part, {debt_[0], trouble_[0]},
                   {debt, ifLess(trouble_[0], one_, larger(trouble_[0], now), trouble_[0])});
    }
  }

  /// The least size among the variables, at a flush. One that has been zero all along has lost nothing, and
  /// counts as 1. A sum can cancel exactly, but the zero that underflow leaves stays. So unless the watch is
  /// `strict`, a zero counts as small only if the next flush meets it too.
  Expression watchLeast(bool strict) {
    const Expression first = strict ? zero_ : firstZero();
    Expression least = one_;
    for (int index = 0; index < system_.variables(); ++index) {
      const Expression variable = motion_.variables()[index];
      const Expression ifZero = machine_.state(ifPositive(abs(motion_.starts()[index]), first, one_));
      for (const int part : {PART_WARM_FLUSH, PART_FLUSH})
        machine_.set(part, ifZero, ifPositive(abs(variable), first, ifZero * ifZero));
      // The sum keeps NaN from passing for zero.
      const Expression size = ifPositive(abs(variable), abs(variable), strict ? ifZero + variable : ifZero);
      least = strict || least.id() != one_.id() ? smaller(least, size) : size;
    }
    return least;
  }

  /// The size that a variable's first zero counts as. Only its square is small.
  Expression firstZero() const { return zero_.number(build_.wide ? 0x1p-360 : 0x1p-60); }

  /// What a variable might climb between two flushes, in f64.
  int unseenBits() const { return 20 * flushSteps(system_, build_.show, true); }

  Expression safeBits() const { return zero_.number(build_.wide ? 1220 - unseenBits() : 90); }

  /// `skippedBits` are those that the first vector gains in the segments that will not be run.
  Expression closedFate(int part, Expression running, Expression skippedBits, bool summed) {
    machine_.set(part, trouble_[0], zero_);
    if (build_.unbounded) return trouble_[0];
    const Expression debt = ifPositive(running, debt_[0], debt_[1]);
    machine_.set(part, debt_, {debt, debt});
    if (!summed) return trouble_[0];
    const Expression overdue = ifPositive(debt, isLess(safeBits(), debt + skippedBits), zero_);
    return ifPositive(trouble_[0], trouble_[0], overdue * refusedFate);
  }

  const System& system_;
  const SystemBuild& build_;
  Machine machine_;
  Motion motion_;
  Expression zero_;
  Expression one_;
  Tangents tangents_;
  Vector trouble_;  ///< The segment's first, as FATE_REGISTER has it.
  Vector debt_;     ///< Now, and at the segment's start.
};

}  // namespace

bool System::countsSteps() const {
  return std::ranges::any_of(sources,
                             [](const Source& source) { return source.kind != Source::Kind::Number; });
}

std::vector<double> System::arguments() const {
  std::vector<double> values;
  values.reserve(sources.size() + 1);
  for (const Source& source : sources) values.push_back(source.constant);
  values.push_back(timeStep);
  return values;
}

std::vector<std::vector<double>> firstTangents(int variables) {
  constexpr std::array<double, maxVariables> primes{2, 3, 5, 7, 11, 13};
  std::vector<std::vector<double>> vectors;
  for (int index = 0; index < variables; ++index) {
    std::vector<double> vector(variables);
    for (int part = 0; part < variables; ++part)
      vector[part] = std::sqrt(primes[(index + part) % variables] + index);
    for (const std::vector<double>& earlier : vectors) {
      const double along = std::inner_product(vector.begin(), vector.end(), earlier.begin(), 0.0);
      for (int part = 0; part < variables; ++part) vector[part] -= along * earlier[part];
    }
    const double norm = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
    for (double& part : vector) part /= norm;
    vectors.push_back(vector);
  }
  return vectors;
}

double returnTolerance(bool flow, bool wide) {
  // A flow's maxima are found between steps. A map's tolerance is far above rounding, and far below the gaps
  // in any cycle that a picture shows.
  return flow ? (wide ? 1e-4 : 1e-3) : (wide ? 1e-9 : 1e-5);
}

int flushSteps(const System& system, Show show, bool wide) {
  return wide ? (vectorsFor(show, system.variables()) > 1 ? 16 : 32) : 8;
}

Formula compileSystem(const System& system, const SystemBuild& build) {
  return Formula(SystemCompiler(system, build).run());
}

}  // namespace lyapunov::formula
