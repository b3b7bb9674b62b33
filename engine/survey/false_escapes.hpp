#pragma once

#include <stop_token>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// A flow's own time step, or a shorter one to try if an orbit of the view escapes within the scene's
/// iterations only because its step is too long.
double stepAgainstFalseEscapes(const Scene& scene, const Crew& processor, const std::stop_token& stop);

}  // namespace lyapunov
