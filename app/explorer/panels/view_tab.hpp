#pragma once

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The view's coordinates, and how the picture is shown.
/// A box with a rate, to the digits that tell the picture's pixels apart. It leaves `spare` pixels of its
/// line. Returns whether `value` was typed over.
bool drawRate(Context& context, const std::string& name, double& value, float spare = 0);

void drawViewTab(Context& context);

}  // namespace lyapunov::explorer
