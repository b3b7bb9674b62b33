#pragma once

#include "app/explorer/model/live_text.hpp"
#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// A text box that the picture follows, with its error beneath it. It takes the keyboard when `focus` is due.
/// With `byLines`, each statement has a line. Returns whether the user is typing in it.
bool drawLiveText(Context& context, LiveText& live, Focus focus, const char* hint, Face face,
                  ImGuiInputTextFlags flags = 0, bool byLines = false);

/// The pattern's text, and its letters, which a click flips.
class PatternBox {
 public:
  void draw(Context& context);

 private:
  LiveText text_ = patternText();
};

}  // namespace lyapunov::explorer
