#include "engine/survey/steep_layers.hpp"

#include <cmath>

#include "engine/base/error.hpp"
#include "engine/numerics/system_orbit.hpp"
#include "engine/scene/right_side.hpp"

namespace lyapunov {
namespace {

using Place = RightSide::Place;

/// A layer counts if a derivative changes in it by this share of its largest size on the orbit.
constexpr double leastLayerShare = 0.01;
/// And by this share of the largest part of a derivative, below which it may be rounding.
constexpr double leastTermShare = 1e-9;
constexpr int chordParts = 8;

/// The start and the place after each step, or none if the orbit escapes.
std::vector<Place> pathOf(const Job& job, const RightSide& side, Rates point, int steps) {
  std::vector<Place> path;
  Place place = side.placeAt(point);
  for (SystemOrbit<double> orbit(job, point, 0); orbit.steps() <= steps; orbit.advance()) {
    if (orbit.escaped()) return {};
    std::ranges::copy(orbit.state(), place.begin());
    place[side.timeIndex()] = static_cast<double>(orbit.steps()) * job.definition->timeStep;
    path.push_back(place);
  }
  return path;
}

/// The largest size that a derivative would have if none of its sums cancelled. A function's argument counts
/// for little, as it is huge where the function is steep.
double uncancelledSize(const formula::Syntax& syntax, const std::vector<double>& terms) {
  using formula::Kind;
  std::vector<double> sizes;
  for (const formula::Term& term : syntax.terms) {
    double operands = 0;
    for (int at = 0; at < term.arity; ++at) operands = std::max(operands, sizes[term.operands[at]]);
    const auto [left, right, unused] = term.operands;
    const bool passesOn = term.kind == Kind::Add || term.kind == Kind::Subtract || term.kind == Kind::Negate;
    const double size = passesOn                      ? operands
                        : term.kind == Kind::Multiply ? sizes[left] * sizes[right]
                        : term.kind == Kind::Divide
                            ? sizes[left] / std::abs(terms[right])
                            : std::max(std::min(operands, 1.0), std::abs(terms[sizes.size()]));
    sizes.push_back(std::isfinite(size) ? size : 0);
  }
  double largest = 0;
  for (const int result : syntax.results) largest = std::max(largest, sizes[result]);
  return largest;
}

/// For each derivative, the least change that makes a layer.
std::vector<double> leastChanges(const RightSide& side, const std::vector<Place>& path) {
  const std::vector<int>& results = side.syntax().results;
  std::vector<double> least(results.size());
  for (const Place& place : path) {
    const std::vector<double> terms = side.termsAt(place);
    const double largest = uncancelledSize(side.syntax(), terms);
    for (std::size_t index = 0; index < results.size(); ++index) {
      least[index] = std::max(
          {least[index], leastLayerShare * std::abs(terms[results[index]]), leastTermShare * largest});
    }
  }
  return least;
}

/// Where a layer lies within a span of the chord between two places, as a share of the chord. A derivative
/// changes more there than at either end of the span, which it does not at a corner. Time stands still.
std::optional<double> layerWithin(const RightSide& side, const Place& from, const Place& to, Range span,
                                  const std::vector<double>& least) {
  const auto shareAt = [&](double part) { return span.from + span.span() * part / chordParts; };
  std::array<std::vector<double>, chordParts + 1> terms;
  Place place = from;
  for (int part = 0; part <= chordParts; ++part) {
    for (int index = 0; index < side.timeIndex(); ++index)
      place[index] = from[index] + (to[index] - from[index]) * shareAt(part);
    terms[part] = side.termsAt(place);
  }
  std::optional<double> found;
  double most = 1;
  for (std::size_t index = 0; index < least.size(); ++index) {
    const int result = side.syntax().results[index];
    const auto change = [&](int part) { return terms[part + 1][result] - terms[part][result]; };
    const double lower = std::min(change(0), change(chordParts - 1));
    const double upper = std::max(change(0), change(chordParts - 1));
    for (int part = 1; part < chordParts - 1; ++part) {
      const double excess = std::max(change(part) - upper, lower - change(part)) / least[index];
      if (!(excess > most)) continue;
      most = excess;
      found = shareAt(part + 0.5);
    }
  }
  return found;
}

}  // namespace

double layerCrossingTime(const Scene& scene, int steps, double least, const std::stop_token& stop) {
  Scene wide = scene;
  wide.precision = Precision::F64;
  const Job job = makeJob(wide);
  const RightSide side(scene);
  const Grid grid(scene.view, {8, 8});
  double shortest = HUGE_VAL;
  for (const Rates point : {grid.at(4, 4), grid.at(1, 1), grid.at(7, 1), grid.at(1, 7), grid.at(7, 7)}) {
    if (stop.stop_requested()) throw interruption();
    const std::vector<Place> path = pathOf(job, side, point, steps);
    const std::vector<double> changes = leastChanges(side, path);
    for (std::size_t step = 1; step < path.size(); ++step) {
      // The parts at its ends only serve for comparison, so the others cover the chord.
      Range span = rangeAbout(0.5, chordParts / (chordParts - 2.0));
      while (const auto layer = layerWithin(side, path[step - 1], path[step], span, changes)) {
        span = rangeAbout(*layer, span.span() / 2);
        shortest = std::min(shortest, span.span() * scene.timeStep);
        if (shortest < least) return shortest;
      }
    }
  }
  return shortest;
}

}  // namespace lyapunov
