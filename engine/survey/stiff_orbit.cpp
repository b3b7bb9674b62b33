#include "engine/survey/stiff_orbit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/axes.hpp"
#include "engine/survey/drive.hpp"

namespace lyapunov {
namespace {

constexpr int mostStiffTries = 20'000;
constexpr double stiffTolerance = 1e-4;
/// A variable's error counts beside its own size, or this share of the largest.
constexpr double leastSizeShare = 1e-6;
constexpr double blownUp = 1e30;
/// Enough to show each letter's share of a sequence that never repeats.
constexpr int sampledPatterns = 256;

/// A maximum counts once its variable has fallen by this share of its range, which no ripple does.
constexpr double leastSwing = 0.1;
constexpr int leastMaxima = 3;
constexpr int enoughMaxima = 8;
/// A transient's range can dwarf the swings that last, as when a pendulum starts to whirl. So a second count
/// begins after this many steps.
constexpr int transientSteps = 200;

/// Solves (1 - scale * slopes) x = right.
std::vector<double> solvedImplicitly(std::vector<std::vector<double>> rows, double scale,
                                     const std::vector<double>& right) {
  const std::size_t count = rows.size();
  for (std::size_t index = 0; index < count; ++index) {
    for (double& entry : rows[index]) entry *= -scale;
    rows[index][index] += 1;
    rows[index].push_back(right[index]);
  }
  for (std::size_t pivot = 0; pivot < count; ++pivot) {
    const auto size = [pivot](const std::vector<double>& row) { return std::abs(row[pivot]); };
    std::swap(rows[pivot], *std::ranges::max_element(std::span(rows).subspan(pivot), {}, size));
    for (std::size_t row = 0; row < count; ++row) {
      if (row == pivot) continue;
      const double factor = rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t column = pivot; column <= count; ++column)
        rows[row][column] -= factor * rows[pivot][column];
    }
  }
  std::vector<double> solution(count);
  for (std::size_t index = 0; index < count; ++index)
    solution[index] = rows[index][count] / rows[index][index];
  return solution;
}

/// Counts a variable's maxima.
struct Swings {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  double extreme = HUGE_VAL;  ///< Since it last turned.
  bool rising = false;
  int maxima = 0;
  Range times;  ///< Of the second and the last, since the first may belong to a transient.

  void add(double value, double time, double noise) {
    least = std::min(least, value);
    most = std::max(most, value);
    extreme = rising ? std::max(extreme, value) : std::min(extreme, value);
    if (!(std::abs(value - extreme) > std::max(leastSwing * (most - least), noise))) return;
    if (rising) times = {++maxima == 2 ? time : times.from, time};
    rising = !rising;
    extreme = value;
  }
};

double cycleTime(const Scene& scene, const Job& job, Rates point, const std::stop_token& stop) {
  StiffOrbit orbit(scene, job, point, stop);
  std::vector<Swings> whole(orbit.state().size());
  std::vector<Swings> late = whole;
  const auto busiest = [](const auto& variables) { return std::ranges::max(variables, {}, &Swings::maxima); };
  const double end = static_cast<double>(maxIterations) * scene.timeStep;
  for (int step = 0; busiest(whole).maxima < enoughMaxima && orbit.time() < end && orbit.advance(); ++step) {
    // The errors of a phase that keeps growing leak into every variable.
    const double noise = stiffTolerance * orbit.largest();
    for (std::size_t index = 0; index < whole.size(); ++index) {
      whole[index].add(orbit.state()[index], orbit.time(), noise);
      if (step >= transientSteps && late[index].maxima < enoughMaxima)
        late[index].add(orbit.state()[index], orbit.time(), noise);
    }
  }
  for (const Swings& swings : {busiest(whole), busiest(late)}) {
    if (swings.maxima >= leastMaxima) return swings.times.span() / (swings.maxima - 2);
  }
  return 0;
}

}  // namespace

StiffOrbit::StiffOrbit(const Scene& scene, const Job& job, Rates point, std::stop_token stop)
    : side_(scene),
      place_(side_.placeAt(point)),
      stop_(std::move(stop)),
      step_(scene.timeStep),
      triesLeft_(mostStiffTries) {
  std::ranges::copy(SystemOrbit<double>(job, point, 0).state(), place_.begin());
  const std::vector<double> rates = job.ratesAt(point);
  const std::int64_t steps = usesPattern(scene) ? std::ssize(rates) * sampledPatterns : 1;
  for (std::int64_t step = 0; step < steps; ++step) shares_[rates[job.placeAt(step)]] += 1;
  for (auto& [rate, share] : shares_) share /= static_cast<double>(steps);
}

StiffOrbit::Vector StiffOrbit::velocityAt(RightSide::Place place) const {
  Vector velocity(side_.timeIndex());
  for (const auto& [rate, share] : shares_) {
    place[side_.rateIndex()] = rate;
    const Vector terms = side_.termsAt(place);
    for (int index = 0; index < side_.timeIndex(); ++index)
      velocity[index] += share * terms[side_.syntax().results[index]];
  }
  velocity.push_back(1);
  return velocity;
}

std::vector<StiffOrbit::Vector> StiffOrbit::jacobian(const Vector& velocity) const {
  std::vector<Vector> rows(velocity.size(), velocity);
  for (int column = 0; column < std::ssize(rows); ++column) {
    RightSide::Place beside = place_;
    const double floor = column == side_.timeIndex() ? step_ : (largest_ > 0 ? leastSizeShare * largest_ : 1);
    const double nudge = 0x1p-26 * (std::abs(beside[column]) + floor);
    beside[column] += nudge;
    const Vector there = velocityAt(beside);
    for (std::size_t row = 0; row < rows.size(); ++row)
      rows[row][column] = (there[row] - velocity[row]) / nudge;
  }
  return rows;
}

// The Rosenbrock pair of orders 2 and 3 by Shampine and Reichelt (1997).
bool StiffOrbit::tryStep(const Vector& velocity, const std::vector<Vector>& slopes) {
  const auto each = [&](auto entry) {
    Vector result(velocity.size());
    for (std::size_t index = 0; index < result.size(); ++index) result[index] = entry(index);
    return result;
  };
  const auto solved = [&](auto entry) {
    return solvedImplicitly(slopes, step_ / (2 + std::numbers::sqrt2), each(entry));
  };
  const auto moved = [&](const Vector& along, double time) {
    RightSide::Place place = place_;
    for (std::size_t index = 0; index < along.size(); ++index) place[index] += time * along[index];
    return place;
  };
  const Vector first = solved([&](std::size_t at) { return velocity[at]; });
  const Vector middle = velocityAt(moved(first, step_ / 2));
  const Vector change = solved([&](std::size_t at) { return middle[at] - first[at]; });
  const Vector second = each([&](std::size_t at) { return first[at] + change[at]; });
  const RightSide::Place next = moved(second, step_);
  const Vector last = velocityAt(next);
  const Vector third = solved([&](std::size_t at) {
    return last[at] - (6 + std::numbers::sqrt2) * (second[at] - middle[at]) - 2 * (first[at] - velocity[at]);
  });

  double reached = largest_;
  for (int at = 0; at < side_.timeIndex(); ++at) reached = std::max(reached, std::abs(next[at]));
  double error = 0;  // In tolerances.
  for (int at = 0; at < side_.timeIndex(); ++at) {
    const double off = std::abs(step_ / 6 * (first[at] - 2 * second[at] + third[at]));
    const double size = std::abs(place_[at]) + std::abs(next[at]) + leastSizeShare * reached;
    if (off != 0) error = std::isfinite(off) ? std::max(error, off / (stiffTolerance * size)) : HUGE_VAL;
  }
  step_ *= std::clamp(0.8 / std::sqrt(std::sqrt(error)), 0.1, 4.0);
  if (error > 1) return false;
  place_ = next;
  largest_ = reached;
  return true;
}

bool StiffOrbit::advance() {
  if (stop_.stop_requested()) throw interruption();
  const Vector velocity = velocityAt(place_);
  const std::vector<Vector> slopes = jacobian(velocity);
  damping_ = 0;
  for (std::size_t index = 0; index < slopes.size(); ++index) damping_ -= slopes[index][index];
  while (triesLeft_ > 0 && largest_ < blownUp && time() + step_ > time()) {
    --triesLeft_;
    if (tryStep(velocity, slopes)) return true;
  }
  return false;
}

double stepsPerCycle(const Scene& scene, const std::stop_token& stop) {
  Scene wide = scene;
  wide.precision = Precision::F64;
  const Job job = makeJob(wide);
  const Grid grid(scene.view, {8, 8});
  const bool varies = uses(scene, scene.axes.a) || uses(scene, scene.axes.b);
  double time = cycleTime(scene, job, grid.at(4, 4), stop);
  for (const Rates point : {grid.at(1, 1), grid.at(7, 7)}) {
    if (varies && time > 0) time = std::min(time, cycleTime(scene, job, point, stop));
  }
  return std::max(time, driveOf(scene).slowCycle) / scene.timeStep;
}

void requireCycles(double cycleSteps, std::int64_t most) {
  if (leastFlowCycles * cycleSteps <= static_cast<double>(most)) return;
  throw badSetting("iterations", "a cycle of the flow takes about {:.2g} steps, and auto takes at most {}",
                   cycleSteps, most)
      .advise("give {} for many cycles", {{"iterations"}});
}

}  // namespace lyapunov
