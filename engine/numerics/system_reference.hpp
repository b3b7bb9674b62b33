#pragma once

#include <stop_token>

#include "engine/numerics/job.hpp"

namespace lyapunov {

/// What a system's job shows at a point, from a SystemOrbit in float, double or long double. A stop throws an
/// interruption.
template <class Number>
double systemReference(const Job& job, Rates point, double nudge, const std::stop_token& stop);

}  // namespace lyapunov
