#include "engine/formula/period.hpp"

namespace lyapunov::formula {
namespace {

struct Beat {
  Expression counts;     ///< 1 at a step that adds to the period, or else 0.
  Expression mayReturn;  ///< 1 at a step that can end a cycle, or else 0.
  Expression distance;   ///< From where the watch began.
  Expression bound;      ///< A return's distance is less.
};

/// For each term, whether it is free of the variables and the rate.
std::vector<bool> fixedTerms(const Syntax& syntax) {
  std::vector<bool> fixed;
  fixed.reserve(syntax.terms.size());
  for (const Term& term : syntax.terms) {
    fixed.push_back(term.kind != Kind::Variable && term.kind != Kind::Rate &&
                    std::all_of(term.operands.begin(), term.operands.begin() + term.arity,
                                [&](int operand) -> bool { return fixed[operand]; }));
  }
  return fixed;
}

/// An angle's ends are one place, between which rounding can toss a point.
Expression distanceFrom(const Vector& from, const Motion& motion) {
  Vector gaps = plusScaled(motion.next(), from[0].number(-1), from);
  for (int index = 0; index < std::ssize(gaps); ++index) {
    if (const std::optional<int> modulus = modulusOf(motion.syntax(), index))
      gaps[index] = smaller(abs(gaps[index]), abs(abs(gaps[index]) - abs(motion.fixedTerm(*modulus))));
  }
  return sizeOf(gaps);
}

Beat beatOfMap(Machine& machine, const Motion& motion, double tolerance, int period) {
  const Expression zero = machine.number(0);
  const Expression one = machine.number(1);
  const Vector origin = machine.state(Vector(motion.variables().size(), zero));
  const Expression within = machine.state(zero);
  // The first summed step finds `within` at zero, and takes the orbit's place.
  const Expression allowed = larger(sizeOf(motion.variables()), one) * tolerance;
  Vector from;
  for (std::size_t index = 0; index < origin.size(); ++index)
    from.push_back(ifPositive(within, origin[index], motion.variables()[index]));
  const Expression bound = ifPositive(within, within, allowed);
  machine.set(PART_STEP, origin, from);
  machine.set(PART_STEP, within, bound);
  const Expression distance = distanceFrom(from, motion);
  if (period <= 1) return {one, one, distance, bound};
  const Expression place = machine.state(zero);
  const Expression next = ifLess(place, machine.number(period - 1), place + 1, zero);
  machine.set(PART_STEP, place, next);
  return {one, ifPositive(next, zero, one), distance, bound};
}

Beat beatOfFlow(Machine& machine, const Motion& motion, double tolerance) {
  const Expression zero = machine.number(0);
  const Expression x = motion.variables()[0];
  const Expression rise = motion.velocity()[0] * motion.timeStep();
  const Expression lastX = machine.state(zero);
  const Expression lastRise = machine.state(zero);
  machine.set(PART_STEP, {lastX, lastRise}, {x, rise});
  const Expression peaks = ifPositive(rise, zero, isLess(zero, lastRise));

  // The cubic through the last two steps, where its slope is about zero.
  const Expression share = lastRise / ifPositive(peaks, lastRise - rise, zero.number(1));
  const Expression gap = x - lastX;
  const Expression cubic = lastRise + rise - gap * 2;
  const Expression peak = lastX + share * (lastRise + share * (gap - lastRise - cubic + share * cubic));

  const Expression seen = machine.state(zero);
  const Expression first = machine.state(zero);
  const Expression highest = machine.state(zero);
  const Expression lowest = machine.state(zero);
  machine.set(PART_STEP, {seen, first, highest, lowest},
              {larger(seen, peaks), ifPositive(seen, first, peak), ifPositive(seen, larger(highest, x), x),
               ifPositive(seen, smaller(lowest, x), x)});
  // An orbit that has all but come to rest has maxima of rounding alone.
  const Expression swing = highest - lowest;
  const Expression moving = isLess(abs(highest) * (tolerance * tolerance) + 1e-12, swing);
  const Expression counts = peaks * seen;
  return {counts, counts * moving, abs(peak - first), swing * tolerance};
}

/// 1 until the orbit leaves the place where the watch began.
Expression watchRest(Machine& machine, const Motion& motion, bool wide) {
  const Beat beat = beatOfMap(machine, motion, returnTolerance(false, wide), 1);
  const Expression rests = machine.state(machine.number(1));
  machine.set(PART_STEP, rests, rests * isLess(beat.distance, beat.bound));
  return rests;
}

}  // namespace

std::optional<int> modulusOf(const Syntax& syntax, int variable) {
  const std::vector<bool> fixed = fixedTerms(syntax);
  const Term* term = &syntax.terms[syntax.results[variable]];
  while (term->kind == Kind::Add || term->kind == Kind::Subtract) {
    if (!fixed[term->operands[0]] && !fixed[term->operands[1]]) return {};
    term = &syntax.terms[term->operands[fixed[term->operands[0]] ? 1 : 0]];
  }
  if (syntax.flow || term->kind != Kind::Mod || !fixed[term->operands[1]]) return {};
  return term->operands[1];
}

Expression watchPeriod(Machine& machine, const Motion& motion, const System& system,
                       const SystemBuild& build) {
  const Expression zero = machine.number(0);
  const bool flow = system.syntax.flow;
  const double tolerance = returnTolerance(flow, build.wide);
  const Beat beat =
      flow ? beatOfFlow(machine, motion, tolerance) : beatOfMap(machine, motion, tolerance, build.period);
  const Expression far = machine.number(0x1p100);
  const Expression since = machine.state(zero);
  const Expression lastGap = machine.state(zero);
  const Expression period = machine.state(zero);
  const Expression nearestMiss = machine.state(far);
  const Expression strayed = machine.state(zero);
  const Expression allowed = machine.state(zero);

  // Once there is a period, a return is due by the count, wherever the orbit is.
  const Expression gap = since + beat.counts;
  const Expression returns = ifPositive(period, ifLess(gap, period, zero, machine.number(1)),
                                        beat.mayReturn * isLess(beat.distance, beat.bound));
  const Expression found = ifPositive(period, period, ifLess(abs(gap - lastGap), returns, gap, zero));
  const Expression missed = ifPositive(beat.mayReturn, smaller(nearestMiss, beat.distance), nearestMiss);
  machine.set(PART_STEP, {since, lastGap, period, nearestMiss, strayed, allowed},
              {ifPositive(returns, zero, gap), ifPositive(returns, gap, lastGap), found,
               ifPositive(returns, ifPositive(found, nearestMiss, far), missed),
               ifPositive(returns * found, larger(strayed, beat.distance), strayed),
               ifPositive(period, allowed, beat.bound * returnSlack)});
  const Expression kept =
      ifLess(strayed, smaller(allowed, nearestMiss * strayShare(flow, build.wide)), period, zero);
  if (!flow) return kept;
  const Expression rests = watchRest(machine, motion, build.wide);
  const Expression shown = ifPositive(kept, kept, rests);
  return build.show == Show::Period ? shown : ifLess(machine.number(1), shown, shown, shown - rests * 2);
}

}  // namespace lyapunov::formula
