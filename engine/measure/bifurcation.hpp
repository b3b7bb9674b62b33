#pragma once

#include "engine/measure/values_at.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// For each point, the first variable after each of `count` steps that follow the warmup. A flow gives its
/// maxima, up to so many within its iterations, or its last value if it has none. An orbit that escapes gives
/// nothing. 0 threads means every core.
std::vector<std::vector<double>> settledAt(Scene scene, std::span<const Rates> points, int count, int threads,
                                           const MeasureOptions& options = {});

struct Bifurcation {
  Image image;                    ///< White, as opaque as the orbits are dense.
  Range values;                   ///< From its bottom to its top.
  std::vector<double> exponents;  ///< Of each column.
  double neutral = 0;             ///< A λ up to this is no sign of chaos.
};

/// A glance at the orbits from one point to another, with counts of its own that are quick enough for a
/// window.
Bifurcation bifurcationAlong(Scene scene, Rates from, Rates to, Size size, const Crew& processor,
                             const std::stop_token& stop = {});

}  // namespace lyapunov
