#pragma once

#include "engine/formula/motion.hpp"

namespace lyapunov::formula {

/// Watches the summed steps for the orbit's returns to where they began, and gives the period once two gaps
/// in a row are equal, or else 0. A map's is in steps, and a multiple of the rates'. A flow's is in maxima of
/// its first variable.
Expression watchPeriod(Machine& machine, const Motion& motion, const System& system,
                       const SystemBuild& build);

}  // namespace lyapunov::formula
