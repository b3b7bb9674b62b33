#pragma once

#include <stop_token>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// A period changes with the step where the exponents hardly do. If a scene shows periods, this halves its
/// step while they move. Counts that follow the view keep their times.
Scene withStepForPeriods(const Scene& given, const Crew& processor, const std::stop_token& stop);

}  // namespace lyapunov
