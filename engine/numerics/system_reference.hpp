#pragma once

#include <stop_token>
#include <vector>

#include "engine/numerics/job.hpp"

namespace lyapunov {

/// What a system's job shows at a point, from a SystemOrbit in float, double or Wide. A stop throws an
/// interruption.
template <class Number>
double systemReference(const Job& job, Rates point, double nudge, const std::stop_token& stop);

/// The dimension that falling exponents give, when measured over so many steps or so much time.
double kaplanYorke(const std::vector<double>& exponents, double duration);

}  // namespace lyapunov
