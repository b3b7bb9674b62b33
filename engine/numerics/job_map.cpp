#include "engine/numerics/job_map.hpp"

#include "engine/numerics/textbook_terms.hpp"

namespace lyapunov {

template <class Number>
MapStep<Number> JobMap::operator()(Unbounded<Number> x, Unbounded<Number> rate) const {
  using Real = Unbounded<Number>;
  constexpr Number infinity = std::numeric_limits<Number>::infinity();
  if (!fitsPrecision(x, precision_)) return {infinity, infinity};
  if (!definition_) {
    const Real slope = rate * (1 - 2 * x);
    return {rate * x * (1 - x), fitsPrecision(slope, precision_) ? slope : infinity};
  }
  // While the orbit is small, the parts of a step have no limit.
  const bool small = maths::abs(x.number()) < (precision_ == Precision::F64 ? 0x1p-120 : 0x1p-30);
  thread_local std::vector<Dual<Real>> terms;
  evaluateTerms<Number>(*definition_, precision_, !small, {.rate = rate},
                        std::array{Dual<Real>{x, Number{1}}}, terms);
  const auto [next, slope] = terms[definition_->syntax.results.front()];
  if (!fitsPrecision(next, precision_)) return {infinity, infinity};
  return {next, isfinite(slope) ? slope : infinity};
}

template MapStep<float> JobMap::operator()(Unbounded<float>, Unbounded<float>) const;
template MapStep<double> JobMap::operator()(Unbounded<double>, Unbounded<double>) const;
template MapStep<Wide> JobMap::operator()(Unbounded<Wide>, Unbounded<Wide>) const;

}  // namespace lyapunov
