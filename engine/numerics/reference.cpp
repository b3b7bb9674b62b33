#include "engine/numerics/reference.hpp"

#include <vector>

#include "engine/base/error.hpp"
#include "engine/numerics/system_reference.hpp"

namespace lyapunov {
namespace {

/// A few milliseconds of the logistic map's.
constexpr int stepsBetweenStops = 1 << 16;

struct Outcome {
  double exponent;
  double leastSlope;
};

template <class Number>
Outcome followOrbit(const Job& job, Rates point, double nudge, const std::stop_token& stop) {
  if (job.system) return {systemReference<Number>(job, point, nudge, stop), INFINITY};
  std::vector<double> rates = job.ratesAt(point);
  for (double& rate : rates) rate *= nudge;
  // A mean below this is -inf in a field. So is one whose sum is, even if spread over all the steps.
  const double least = job.precision == Precision::F64 ? -std::numeric_limits<float>::max() : -0x1p60;
  TextbookOrbit<Number> orbit(job, rates, job.warmup);
  while (orbit.steps() < job.iterations && !orbit.decided()) {
    if (orbit.steps() % stepsBetweenStops == 0 && stop.stop_requested()) throw interruption();
    orbit.advance();
    if (orbit.steps() > job.warmup && orbit.exponent() < least * job.iterations) break;
  }
  const auto exponent = static_cast<double>(orbit.exponent());
  return {exponent < least ? -std::numeric_limits<double>::infinity() : exponent,
          static_cast<double>(orbit.leastSlope())};
}

}  // namespace

double referenceExponent(const Job& job, Rates point, double nudge, const std::stop_token& stop) {
  return followOrbit<Wide>(job, point, nudge, stop).exponent;
}

double textbookExponent(const Job& job, Rates point, const std::stop_token& stop) {
  return (job.precision == Precision::F64 ? followOrbit<double> : followOrbit<float>)(job, point, 1, stop)
      .exponent;
}

double leastSummedSlope(const Job& job, Rates point, const std::stop_token& stop) {
  return followOrbit<Wide>(job, point, 1, stop).leastSlope;
}

}  // namespace lyapunov
