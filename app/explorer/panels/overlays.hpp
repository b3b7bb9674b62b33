#pragma once

#include <optional>

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// What floats on the picture, inside `room`: the device and its speed, the values under the pointer,
/// notices, and an export's progress.
void drawOverlays(Context& context, const Box& room, std::optional<Point> pointer);

}  // namespace lyapunov::explorer
