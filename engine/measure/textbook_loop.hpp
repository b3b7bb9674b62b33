#pragma once

#include <optional>

#include "engine/numerics/job.hpp"

namespace lyapunov {

/// The baseline that speeds are compared with: what one would first write for a map, compiled. It is scalar,
/// calls libm, and takes a logarithm a step.
struct TextbookLoop {
  std::string_view step;  ///< The definitions that kernels/textbook.cl needs.
  double (*exponentAt)(const Job& job, Rates point);
};

/// Each built-in map has one, whether it was named or typed. Other formulas have none.
std::optional<TextbookLoop> textbookLoopFor(const Scene& scene);

}  // namespace lyapunov
