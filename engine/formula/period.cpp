#include "engine/formula/period.hpp"

namespace lyapunov::formula {
namespace {

/// Each is 1 or 0 at a step.
struct Beat {
  Expression counts;
  Expression returns;
};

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
  const Expression near = isLess(sizeOf(plusScaled(motion.next(), machine.number(-1), from)), bound);
  if (period <= 1) return {one, near};
  const Expression place = machine.state(zero);
  const Expression next = ifLess(place, machine.number(period - 1), place + 1, zero);
  machine.set(PART_STEP, place, next);
  return {one, ifPositive(next, zero, near)};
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
  return {counts, counts * moving * isLess(abs(peak - first), swing * tolerance)};
}

}  // namespace

Expression watchPeriod(Machine& machine, const Motion& motion, const System& system,
                       const SystemBuild& build) {
  const Expression zero = machine.number(0);
  const double tolerance = returnTolerance(system.syntax.flow, build.wide);
  const auto [counts, returns] = system.syntax.flow ? beatOfFlow(machine, motion, tolerance)
                                                    : beatOfMap(machine, motion, tolerance, build.period);
  const Expression since = machine.state(zero);
  const Expression lastGap = machine.state(zero);
  const Expression period = machine.state(zero);
  const Expression gap = since + counts;
  const Expression confirmed = ifLess(abs(gap - lastGap), returns, gap, zero);
  machine.set(PART_STEP, {since, lastGap, period},
              {ifPositive(returns, zero, gap), ifPositive(returns, gap, lastGap),
               ifPositive(period, period, confirmed)});
  return period;
}

}  // namespace lyapunov::formula
