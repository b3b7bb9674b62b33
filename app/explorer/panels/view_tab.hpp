#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The view's coordinates, and how the picture is shown.
void drawViewTab(Context& context);

}  // namespace lyapunov::explorer
