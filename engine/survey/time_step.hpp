#pragma once

#include <stop_token>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// Halves a flow's time step from at most `longest` until it resolves the forcing, the exponents over about
/// so many steps stop moving, and no orbit escapes that would not with a far shorter one. Throws bad input if
/// the flow is too stiff or its forcing too fast for that.
double settledTimeStep(Scene scene, double longest, std::int64_t steps, const Crew& processor,
                       const std::stop_token& stop);

}  // namespace lyapunov
