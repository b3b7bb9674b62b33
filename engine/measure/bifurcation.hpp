#pragma once

#include "engine/measure/values_at.hpp"

namespace lyapunov {

/// For each point, the first variable after each of `count` steps that follow the warmup. A flow gives its
/// maxima, up to so many within its iterations, or its last value if it has none. An orbit that escapes gives
/// nothing. 0 threads means every core.
std::vector<std::vector<double>> settledAt(Scene scene, std::span<const Rates> points, int count, int threads,
                                           const MeasureOptions& options = {});

}  // namespace lyapunov
