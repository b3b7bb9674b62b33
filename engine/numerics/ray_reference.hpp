#pragma once

#include <functional>

#include "engine/numerics/job.hpp"

// What a ray through a volume finds, by the definition. It shares nothing with the marcher, which it judges.
namespace lyapunov {

struct RayOutcome {
  bool crossesBox = false;
  double surface = -1;  ///< These two as RAY_SURFACE and RAY_CLEAR have them.
  double clear = 1;
};

/// Of a flat job, at a point of its view.
using ExponentOf = std::function<double(const Job& flat, Rates point)>;

/// For the ray through a sample of a volume's job.
RayOutcome textbookRay(const Job& job, int column, int row, const ExponentOf& exponentOf);

}  // namespace lyapunov
