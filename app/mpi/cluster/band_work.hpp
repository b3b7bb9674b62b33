#pragma once

#include "app/cli/render_command.hpp"
#include "engine/animation/lanes.hpp"

namespace lyapunov {

/// A picture's rows as work for lanes. A stretch yields its bands, coloured and compressed for each file.
LaneWork bandWork(const Picture& picture, const Crew& crew);

/// Hands that work out to so many lanes, and appends what it yields to the picture's outputs.
StretchQueue bandQueue(const Picture& picture, Outputs& outputs, int lanes, const RenderOptions& options);

}  // namespace lyapunov
