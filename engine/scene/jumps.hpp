#pragma once

#include <optional>

#include "engine/scene/scene.hpp"

// Where a flow's right side jumps with its state, a tangent vector jumps too, by the saltation matrix. The
// Jacobian knows nothing of that, so such a flow has orbits and periods here, but no exponents.
namespace lyapunov {

/// Whether an operation's value can jump while its operands move smoothly, with no pole.
bool isSwitch(formula::Kind kind);

/// If the scene is such a flow, the column of an operation that makes it so. One at which the pieces meet
/// does not count.
std::optional<int> jumpColumn(const Scene& scene);

/// Throws bad input if the scene is such a flow and shows anything but its period.
void refuseJumps(const Scene& scene);

}  // namespace lyapunov
