#include "engine/survey/drive.hpp"

#include <algorithm>
#include <numbers>

#include "engine/scene/jumps.hpp"
#include "engine/scene/right_side.hpp"

namespace lyapunov {
namespace {

constexpr int drivePlaces = 16;
/// A common period is looked for among so many multiples of each term's.
constexpr int mostDriveCycles = 16;

/// The change in a term's first operand after which it repeats itself, or 0.
double cycleOf(const formula::Term& term, const std::vector<double>& values) {
  using formula::Kind;
  if (term.kind == Kind::Sin || term.kind == Kind::Cos) return 2 * std::numbers::pi;
  if (term.kind == Kind::Tan) return std::numbers::pi;
  if (term.kind == Kind::Mod) return values[term.operands[1]];
  return term.kind == Kind::Floor ? 1 : 0;
}

/// The period that a term has if its angle goes on as it did over `time`. It is 0 or not finite if there is
/// none.
double termPeriod(const formula::Term& term, const std::vector<double>& before,
                  const std::vector<double>& after, double time) {
  const int angle = term.operands[0];
  return std::abs(cycleOf(term, before) * time / (after[angle] - before[angle]));
}

std::vector<double> termsLater(const RightSide& side, RightSide::Place place, double time) {
  place[side.timeIndex()] += time;
  return side.termsAt(place);
}

bool repeatsAfter(RightSide& side, double time) {
  for (int count = 0; count < drivePlaces; ++count) {
    const RightSide::Place place = side.somePlace(1);
    const std::vector<double> before = side.termsAt(place);
    // Far on, a period that is slightly off shows.
    for (const double later : {time, 1009 * time}) {
      const std::vector<double> after = termsLater(side, place, later);
      for (const int result : side.syntax().results) {
        if (std::abs(after[result] - before[result]) > 1e-7 * std::abs(before[result])) return false;
      }
    }
  }
  return true;
}

/// It is right to a few roundings, since it comes from an angle's change over a long time.
double commonPeriodOf(RightSide& side) {
  constexpr double longTime = 0x1p20;
  const RightSide::Place place = side.somePlace(1);
  const std::vector<double> before = side.termsAt(place);
  const std::vector<double> after = termsLater(side, place, longTime);
  for (int cycles = 1; cycles <= mostDriveCycles; ++cycles) {
    for (const formula::Term& term : side.syntax().terms) {
      const double period = cycles * termPeriod(term, before, after, longTime);
      if (period > 0 && std::isfinite(period) && repeatsAfter(side, period)) return period;
    }
  }
  return 0;
}

double slowCycleAt(const RightSide& side, const RightSide::Place& place, const std::vector<double>& before) {
  constexpr double longTime = 1009;
  const std::vector<double> soon = termsLater(side, place, 1);
  const std::vector<double> late = termsLater(side, place, longTime);
  double slowest = 0;
  for (int index = 0; index < std::ssize(before); ++index) {
    const formula::Term& term = side.syntax().terms[index];
    const double period = termPeriod(term, before, late, longTime);
    const double atFirst = termPeriod(term, before, soon, 1);
    if (!side.readsState(index) && std::abs(period / atFirst - 1) < 1e-6) slowest = std::max(slowest, period);
  }
  return slowest;
}

}  // namespace

double Drive::stepInTime(double timeStep) const {
  if (commonPeriod == 0) return timeStep;
  // With four quarters, a square wave's edges fall alike. The excess keeps each on one side of a step's end,
  // where rounding would choose.
  return commonPeriod / (4 * std::ceil(commonPeriod / timeStep / 4)) * (1 + 0x1p-40);
}

Drive driveOf(const Scene& scene) {
  constexpr double instant = 0x1p-30;
  RightSide side(scene);
  Drive drive;
  for (int count = 0; count < drivePlaces; ++count) {
    const RightSide::Place place = side.somePlace(1);
    const std::vector<double> before = side.termsAt(place);
    const std::vector<double> after = termsLater(side, place, instant);
    const double slowCycle = slowCycleAt(side, place, before);
    drive.slowCycle = count == 0 ? slowCycle : std::min(drive.slowCycle, slowCycle);
    for (int index = 0; index < std::ssize(before); ++index) {
      if (!side.readsTime(index)) continue;
      const formula::Term& term = side.syntax().terms[index];
      drive.jumps = drive.jumps || isSwitch(term.kind);
      const double period = termPeriod(term, before, after, instant);
      if (!(period > 0 && std::isfinite(period))) continue;
      drive.shortestPeriod = std::min(drive.shortestPeriod, period);
      drive.longestPeriod = std::max(drive.longestPeriod, period);
    }
  }
  if (drive.longestPeriod > 0) drive.commonPeriod = commonPeriodOf(side);
  return drive;
}

}  // namespace lyapunov
