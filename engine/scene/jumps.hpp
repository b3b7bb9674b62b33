#pragma once

#include "engine/scene/scene.hpp"

// Where a flow's right side jumps with its state, a tangent vector jumps too, by the saltation matrix. The
// Jacobian knows nothing of that, and an orbit that should slide along the jump chatters about it instead.
namespace lyapunov {

/// Whether an operation's value can jump while its operands move smoothly, with no pole.
bool isSwitch(formula::Kind kind);

/// Throws bad input if the scene is such a flow. An operation at which the pieces meet does not count.
void refuseJumps(const Scene& scene);

}  // namespace lyapunov
