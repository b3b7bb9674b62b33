#pragma once

#include "app/explorer/panels/context.hpp"
#include "app/explorer/panels/picture.hpp"

namespace lyapunov::explorer {

/// Carries out this frame's keystroke, unless a text box or a dialog has the keyboard.
void obeyKeys(Context& context, Picture& picture);

/// The dialog that lists them.
void drawKeys(Context& context);

}  // namespace lyapunov::explorer
