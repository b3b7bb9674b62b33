#include "engine/numerics/system_reference.hpp"

#include <numeric>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/formula/period.hpp"
#include "engine/numerics/launch.hpp"
#include "engine/numerics/system_orbit.hpp"

namespace lyapunov {
namespace {

/// False if the orbit escapes first.
template <class Number>
bool advanceTo(SystemOrbit<Number>& orbit, std::int64_t steps, const std::stop_token& stop) {
  while (orbit.steps() < steps && !orbit.escaped()) {
    if (orbit.steps() % 1024 == 0 && stop.stop_requested()) throw interruption();
    orbit.advance();
  }
  return !orbit.escaped();
}

/// A moment at which a cycle could end.
struct Visit {
  int count;        ///< Of steps or maxima since the watch began.
  double distance;  ///< From where it began.
  double bound;     ///< A return's distance is less.
};

/// The first gap between returns that the next one repeats, if the orbit keeps to it from then on.
double keptGap(const Job& job, const std::vector<Visit>& visits) {
  int last = 0;
  int gap = 0;
  const auto confirming = std::ranges::find_if(visits, [&](const Visit& visit) {
    if (!(visit.distance < visit.bound)) return false;
    if (visit.count - last == gap) return true;
    gap = visit.count - std::exchange(last, visit.count);
    return false;
  });
  if (confirming == visits.end()) return 0;
  const double share = formula::strayShare(job.definition->syntax.flow, job.precision == Precision::F64);
  double allowed = formula::returnSlack * confirming->bound;
  double strayed = 0;
  for (const Visit& visit : visits) {
    if (visit.count <= last) continue;
    if ((visit.count - last) % gap == 0) {
      strayed = std::max(strayed, visit.distance);
    } else {
      allowed = std::min(allowed, share * visit.distance);
    }
  }
  return strayed < allowed ? gap : 0;
}

/// Where an orbit was when the watch began.
template <class Number>
class Origin {
 public:
  Origin(const Job& job, const SystemOrbit<Number>& orbit) : state_(orbit.state()) {
    double size = 0;
    for (int index = 0; index < std::ssize(state_); ++index) {
      size += static_cast<double>(maths::abs(state_[index]));
      const std::optional<int> modulus = formula::modulusOf(job.definition->syntax, index);
      moduli_.push_back(modulus ? maths::abs(orbit.term(*modulus)) : 0);
    }
    bound_ = formula::returnTolerance(false, job.precision == Precision::F64) * std::max(1.0, size);
  }

  Visit visit(int count, const SystemOrbit<Number>& orbit) const {
    return {count, distanceTo(orbit.state()), bound_};
  }
  bool holds(const SystemOrbit<Number>& orbit) const { return distanceTo(orbit.state()) < bound_; }

 private:
  double distanceTo(const std::vector<Number>& other) const {
    double distance = 0;
    for (std::size_t index = 0; index < state_.size(); ++index) {
      const Number gap = maths::abs(state_[index] - other[index]);
      distance += static_cast<double>(std::min(gap, maths::abs(gap - moduli_[index])));
    }
    return distance;
  }

  std::vector<Number> state_;
  std::vector<Number> moduli_;  ///< 0 for a variable that is no angle.
  double bound_;
};

template <class Number>
double periodOfMap(const Job& job, SystemOrbit<Number>& orbit, const std::stop_token& stop) {
  const Origin<Number> origin(job, orbit);
  const auto letters = job.forcing == Forcing::Cyclic ? static_cast<int>(job.pattern.size()) : 1;
  std::vector<Visit> visits;
  for (int step = 1; orbit.steps() < job.iterations && advanceTo(orbit, orbit.steps() + 1, stop); ++step) {
    if (step % letters == 0) visits.push_back(origin.visit(step, orbit));
  }
  return keptGap(job, visits);
}

template <class Number>
double periodOfFlow(const Job& job, SystemOrbit<Number>& orbit, const std::stop_token& stop) {
  const double tolerance = formula::returnTolerance(true, job.precision == Precision::F64);
  std::vector<double> maxima;
  std::vector<Visit> visits;
  const Origin<Number> origin(job, orbit);
  bool rests = true;
  double lastX = 0;
  double lastRise = 0;
  Range seen;
  for (auto x = static_cast<double>(orbit.state()[0]);
       orbit.steps() < job.iterations && advanceTo(orbit, orbit.steps() + 1, stop);) {
    const double rise = static_cast<double>(orbit.lastRise()) * job.definition->timeStep;
    if (lastRise > 0 && rise <= 0) {
      // Hermite's cubic through the two steps.
      const double s = lastRise / (lastRise - rise);
      maxima.push_back((1 - s) * (1 - s) * ((1 + 2 * s) * lastX + s * lastRise) +
                       s * s * ((3 - 2 * s) * x + (s - 1) * rise));
      if (maxima.size() == 1) seen = {x, x};
      const bool moving = seen.span() > std::abs(seen.to) * tolerance * tolerance + 1e-12;
      if (moving && maxima.size() > 1) {
        visits.push_back({static_cast<int>(maxima.size()) - 1, std::abs(maxima.back() - maxima.front()),
                          tolerance * seen.span()});
      }
    }
    seen = {std::min(seen.from, x), std::max(seen.to, x)};
    lastX = std::exchange(x, static_cast<double>(orbit.state()[0]));
    lastRise = rise;
    rests = rests && origin.holds(orbit);
  }
  return std::max(keptGap(job, visits), rests ? 1.0 : 0.0);
}

/// From batch means. The batches are the kernels' segments.
template <class Number>
double standardError(const Job& job, SystemOrbit<Number>& orbit, const std::stop_token& stop) {
  const Launch plan = planLaunch(job);
  std::vector<std::pair<double, double>> batches;
  for (int left = plan.summedLaps; orbit.steps() < job.iterations && !orbit.escaped();) {
    const int laps = (left + plan.mostLaps - 1) % plan.mostLaps + 1;
    const int steps = left > 0 ? laps * plan.lap : plan.tail;
    const Number before = orbit.gains()[0];
    advanceTo(orbit, orbit.steps() + steps, stop);
    batches.emplace_back(steps, static_cast<double>(orbit.gains()[0] - before));
    left -= laps;
  }
  const double summed = job.iterations - job.warmup;
  const double mean = static_cast<double>(orbit.gains()[0]) / summed;
  if (mean < formula::leastSystemExponent) return 0;
  double squares = 0;
  for (const auto& [steps, gain] : batches) squares += (gain - mean * steps) * (gain - mean * steps) / steps;
  return std::sqrt(squares / std::max(1.0, static_cast<double>(batches.size()) - 1) / summed) /
         job.definition->timeStep;
}

}  // namespace

double kaplanYorke(const std::vector<double>& exponents, double duration) {
  const double neutral = formula::neutralBits / duration;
  double sum = 0;
  for (std::size_t whole = 0; whole < exponents.size(); ++whole) {
    const double exponent = std::abs(exponents[whole]) < neutral ? 0 : exponents[whole];
    if (sum + exponent < 0) return static_cast<double>(whole) + sum / -exponent;
    sum += exponent;
  }
  return static_cast<double>(exponents.size());
}

template <class Number>
double systemReference(const Job& job, Rates point, double nudge, const std::stop_token& stop) {
  const formula::System& system = *job.definition;
  const Show show = job.show;
  const int vectors = show < Show::Sum       ? static_cast<int>(show) + 1
                      : show == Show::Period ? 0
                      : show == Show::Error  ? 1
                                             : system.variables();
  SystemOrbit<Number> orbit(job, point, vectors, nudge);
  if (!advanceTo(orbit, job.warmup, stop)) return INFINITY;
  if (show == Show::Period || show == Show::Error) {
    const double found = show == Show::Error  ? standardError(job, orbit, stop)
                         : system.syntax.flow ? periodOfFlow(job, orbit, stop)
                                              : periodOfMap(job, orbit, stop);
    return orbit.escaped() ? INFINITY : found;
  }
  if (!advanceTo(orbit, job.iterations, stop)) return INFINITY;

  const double duration = (job.iterations - job.warmup) * system.timeStep;
  std::vector<double> exponents;
  for (const Number gain : orbit.gains()) exponents.push_back(static_cast<double>(gain) / duration);
  std::ranges::sort(exponents, std::greater());
  if (show == Show::Dimension) return kaplanYorke(exponents, duration);
  const double found =
      show == Show::Sum ? std::accumulate(exponents.begin(), exponents.end(), 0.0) : exponents.back();
  return found < formula::leastSystemExponent ? -HUGE_VAL : found;
}

template double systemReference<float>(const Job&, Rates, double, const std::stop_token&);
template double systemReference<double>(const Job&, Rates, double, const std::stop_token&);
template double systemReference<Wide>(const Job&, Rates, double, const std::stop_token&);

}  // namespace lyapunov
