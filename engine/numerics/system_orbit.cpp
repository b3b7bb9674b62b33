#include "engine/numerics/system_orbit.hpp"

#include <numeric>

#include "engine/numerics/launch.hpp"

namespace lyapunov {
namespace {

/// The step after which the kernels start their vectors again, if the first has lost a component.
int firstFlushOf(const Job& job) {
  const Launch launch = planLaunch(job);
  return launch.head > 0 ? std::min(launch.head, launch.chunk) : launch.chunk;
}

}  // namespace

template <class Number>
SystemOrbit<Number>::SystemOrbit(const Job& job, Rates point, int vectors, double nudge)
    : job_(job),
      system_(*job.definition),
      rates_(job.ratesAt(point)),
      inputs_{{point.a * nudge, point.b * nudge}},
      gains_(vectors),
      firstFlush_(firstFlushOf(job)) {
  for (double& rate : rates_) rate *= nudge;
  inputs_.rate = static_cast<Number>(rates_[job.placeAt(0)]);
  evaluateTerms<Number>(system_, job.precision, false, inputs_, Point(system_.variables()), terms_);
  for (const int term : system_.starts) state_.push_back(terms_[term].value * static_cast<Number>(nudge));
  startVectors();
}

template <class Number>
void SystemOrbit<Number>::startVectors() {
  vectors_.clear();
  for (const std::vector<double>& first : formula::firstTangents(system_.variables())) {
    if (vectors_.size() == gains_.size()) break;
    vectors_.emplace_back();
    for (const double part : first) vectors_.back().push_back(static_cast<Number>(part));
  }
}

template <class Number>
std::vector<Number> SystemOrbit<Number>::state() const {
  std::vector<Number> values(state_.size());
  std::ranges::transform(state_, values.begin(), &Real::number);
  return values;
}

template <class Number>
auto SystemOrbit<Number>::resultsAt(const Point& point, Number share) -> Point {
  inputs_.step = static_cast<Number>(static_cast<double>(steps_)) + share;
  evaluateTerms<Number>(system_, job_.precision, false, inputs_, point, terms_);
  Point results;
  results.reserve(point.size());
  for (const int term : system_.syntax.results) results.push_back(terms_[term]);
  return results;
}

template <class Number>
auto SystemOrbit<Number>::stepped(const Point& from, Real* divergence) -> Point {
  if (!system_.syntax.flow) return resultsAt(from, 0);
  const auto timeStep = static_cast<Number>(system_.timeStep);
  const auto moved = [](Point point, const Point& velocity, Number time) {
    for (std::size_t index = 0; index < point.size(); ++index) {
      point[index] = {point[index].value + time * velocity[index].value,
                      point[index].slope + time * velocity[index].slope};
    }
    return point;
  };
  Point velocity(from.size());
  Point result = from;
  for (const auto& [share, weight] : {std::pair<Number, Number>{0, 1}, {0.5, 2}, {0.5, 2}, {1, 1}}) {
    const Point at = moved(from, velocity, share * timeStep);
    velocity = resultsAt(at, share);
    if (share == 0) lastRise_ = velocity[0].value.number();
    result = moved(result, velocity, weight * timeStep / 6);
    for (std::size_t along = 0; divergence != nullptr && along < at.size(); ++along) {
      Point seeded = at;
      for (std::size_t index = 0; index < at.size(); ++index) seeded[index].slope = index == along ? 1 : 0;
      *divergence = *divergence + weight * timeStep / 6 * resultsAt(seeded, share)[along].slope;
    }
  }
  return result;
}

template <class Number>
void SystemOrbit<Number>::orthonormalise(bool summed) {
  const auto dot = [](const auto& one, const auto& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), Real());
  };
  for (std::size_t index = 0; index < vectors_.size(); ++index) {
    std::vector<Real>& vector = vectors_[index];
    const Real length = sqrt(dot(vector, vector));
    if (!summed && !(length > 0 && isfinite(length))) {
      std::ranges::transform(formula::firstTangents(system_.variables())[index], vector.begin(), Real::of);
    }
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      const Real along = dot(vector, vectors_[earlier]);
      for (std::size_t part = 0; part < vector.size(); ++part)
        vector[part] = vector[part] - along * vectors_[earlier][part];
    }
    const Real norm = sqrt(dot(vector, vector));
    escaped_ = escaped_ || (summed && !isfinite(norm));
    if (summed) gains_[index] += log2(norm);
    for (Real& part : vector) part = norm > 0 ? part / norm : norm;
  }
}

template <class Number>
void SystemOrbit<Number>::advance() {
  const bool summed = steps_ >= job_.warmup;
  const bool byDivergence = summed && system_.syntax.flow && std::ssize(vectors_) == system_.variables();
  inputs_.rate = static_cast<Number>(rates_[job_.placeAt(steps_)]);
  Point point(state_.size());
  Point next;
  Real divergence;
  for (std::size_t pass = 0; pass < std::max<std::size_t>(vectors_.size(), 1); ++pass) {
    for (std::size_t part = 0; part < point.size(); ++part)
      point[part] = {state_[part], vectors_.empty() ? Real() : vectors_[pass][part]};
    next = stepped(point, byDivergence && pass == 0 ? &divergence : nullptr);
    if (!vectors_.empty()) std::ranges::transform(next, vectors_[pass].begin(), &Dual<Real>::slope);
  }
  const Number before = std::accumulate(gains_.begin(), gains_.end(), Number{0});
  orthonormalise(summed);
  if (byDivergence) {
    gains_.back() = before + divergence.number() * std::numbers::log2e_v<Number> -
                    std::accumulate(gains_.begin(), gains_.end() - 1, Number{0});
  }
  std::ranges::transform(next, state_.begin(), &Dual<Real>::value);
  escaped_ = escaped_ ||
             !std::ranges::all_of(state_, [&](Real value) { return fitsPrecision(value, job_.precision); });
  ++steps_;
  const auto isZero = [](Real part) { return !(abs(part) > 0); };
  if (!summed && !vectors_.empty() && steps_ == firstFlush_ && std::ranges::any_of(vectors_[0], isZero))
    startVectors();
}

template class SystemOrbit<float>;
template class SystemOrbit<double>;
template class SystemOrbit<Wide>;

}  // namespace lyapunov
