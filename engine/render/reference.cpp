#include "engine/render/reference.hpp"

#include <vector>

#include "engine/render/job_map.hpp"

namespace lyapunov {
namespace {

template <class Number>
double exponentIn(const Job& job, Rates point, double nudge) {
  std::vector<double> rates = job.ratesAt(point);
  for (double& rate : rates) rate *= nudge;
  const double largest = job.precision == Precision::F64 ? std::numeric_limits<double>::max()
                                                         : std::numeric_limits<float>::max();
  const auto follow = [&]<class Map>(const Map& map) {
    TextbookOrbit<Number, Map> orbit(map, rates, job.x0, job.warmup, static_cast<Number>(largest));
    while (orbit.steps() < job.iterations && !orbit.decided()) orbit.advance();
    return static_cast<double>(orbit.exponent());
  };
  return job.formula ? follow(JobMap(job)) : follow(LogisticMap());
}

}  // namespace

double referenceExponent(const Job& job, Rates point, double nudge) {
  return exponentIn<long double>(job, point, nudge);
}

double textbookExponent(const Job& job, Rates point) {
  return job.precision == Precision::F64 ? exponentIn<double>(job, point, 1)
                                         : exponentIn<float>(job, point, 1);
}

}  // namespace lyapunov
