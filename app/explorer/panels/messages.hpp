#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The notices and an export's progress, stacked upwards from the foot of `room`. If that is too narrow they
/// go across the foot of the window, and `context.messageStrip` has the side panel make way.
void drawMessages(Context& context, const Box& room);

}  // namespace lyapunov::explorer
