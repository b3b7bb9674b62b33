#include "engine/numerics/reference.hpp"

#include <algorithm>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/numerics/job_map.hpp"

namespace lyapunov {
namespace {

/// A few milliseconds of the logistic map's.
constexpr int stepsBetweenStops = 1 << 16;

template <class Number, class Map>
double followOrbit(const Job& job, const Map& map, Rates point, double nudge, const std::stop_token& stop) {
  std::vector<double> rates = job.ratesAt(point);
  for (double& rate : rates) rate *= nudge;
  const double largest = job.precision == Precision::F64 ? std::numeric_limits<double>::max()
                                                         : std::numeric_limits<float>::max();
  TextbookOrbit<Number, Map> orbit(map, rates, job.x0, job.warmup, static_cast<Number>(largest));
  while (orbit.steps() < job.iterations && !orbit.decided()) {
    if (orbit.steps() % stepsBetweenStops == 0 && stop.stop_requested()) throw interruption();
    orbit.advance();
  }
  return static_cast<double>(orbit.exponent());
}

template <class Number>
double exponentIn(const Job& job, Rates point, double nudge, const std::stop_token& stop) {
  return job.formula ? followOrbit<Number>(job, JobMap(job), point, nudge, stop)
                     : followOrbit<Number>(job, LogisticMap(), point, nudge, stop);
}

}  // namespace

double referenceExponent(const Job& job, Rates point, double nudge, const std::stop_token& stop) {
  return exponentIn<long double>(job, point, nudge, stop);
}

double textbookExponent(const Job& job, Rates point, const std::stop_token& stop) {
  return job.precision == Precision::F64 ? exponentIn<double>(job, point, 1, stop)
                                         : exponentIn<float>(job, point, 1, stop);
}

double leastSummedSlope(const Job& job, Rates point, const std::stop_token& stop) {
  const JobMap map(job);
  double least = std::numeric_limits<double>::infinity();
  int steps = 0;
  const auto watched = [&](long double x, long double rate) {
    const MapStep<long double> step = map(x, rate);
    if (steps++ >= job.warmup) least = std::min(least, static_cast<double>(std::abs(step.slope)));
    return step;
  };
  followOrbit<long double>(job, watched, point, 1, stop);
  return least;
}

}  // namespace lyapunov
