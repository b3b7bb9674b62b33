#pragma once

#include "app/explorer/model/live_text.hpp"
#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// A text box that the picture follows, with its error beneath it. It takes the keyboard when `focus` is due.
void drawLiveText(Context& context, LiveText& live, Focus focus, const char* hint, Face face,
                  ImGuiInputTextFlags flags = 0);

/// The pattern's text, and its letters, which a click flips.
class PatternBox {
 public:
  void draw(Context& context);

 private:
  LiveText text_ = patternText();
};

}  // namespace lyapunov::explorer
