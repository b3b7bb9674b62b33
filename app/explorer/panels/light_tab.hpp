#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// Relief, its material, and a dome on which the light is dragged.
void drawLightTab(Context& context);

}  // namespace lyapunov::explorer
