#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// What the View tab has for a volume: its look, cut, camera and box.
void drawVolumeTab(Context& context);

/// Three arms in a corner of the picture, which point where the volume's axes rise.
void drawCompass(const Context& context);

}  // namespace lyapunov::explorer
