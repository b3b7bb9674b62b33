#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The button that runs the suite, and the chart of its scores.
void drawScores(Context& context);

}  // namespace lyapunov::explorer
