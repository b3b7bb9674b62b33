#pragma once

#include <optional>

#include "engine/render/render.hpp"

namespace lyapunov {

/// Where the ray through a pixel of a volume's picture meets a solid or the cutting plane, or has lost half
/// its light to glass. Nothing if it does none of those.
std::optional<VolumePoint> surfaceAt(Scene scene, int column, int row, const Crew& crew,
                                     const std::stop_token& stop = {});

}  // namespace lyapunov
