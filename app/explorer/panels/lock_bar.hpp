#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// Each locks or unlocks, and says which.
void switchIterationsLock(Explorer& explorer);
void switchExposureLock(Explorer& explorer);

/// The two locks, and a warning if the view has not converged, hanging from a top left corner.
void drawLockBar(Context& context, ImVec2 corner, float width);

}  // namespace lyapunov::explorer
