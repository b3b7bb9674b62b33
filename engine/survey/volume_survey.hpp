#pragma once

#include <stop_token>

#include "engine/render/crew.hpp"

namespace lyapunov {

/// What `surveyed` does for a volume, from a small lattice of its box. It also chooses a level, a density and
/// an eye.
Scene surveyedVolume(Scene scene, const Crew& processor, const std::stop_token& stop);

}  // namespace lyapunov
