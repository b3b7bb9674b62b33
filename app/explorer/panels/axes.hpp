#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// Draws rulers along the left and bottom edges, and returns the part of `context.free` that they leave.
Box drawAxes(const Context& context);

}  // namespace lyapunov::explorer
