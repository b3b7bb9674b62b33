#pragma once

#include <optional>
#include <string_view>

#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// A button of the colour, which opens a picker. Returns whether the colour changed.
bool colourWell(const char* id, Rgb& colour, float width);

/// A bar of a gradient's colours, with a handle for each.
class StopEditor {
 public:
  /// Returns the gesture's name if it has changed the stops. With `flipped`, position 0 is on the right.
  std::optional<std::string_view> draw(Gradient& gradient, bool flipped);

 private:
  bool drawBar(Gradient& gradient, bool flipped);

  std::size_t picked_ = 0;
  bool grabbed_ = false;  ///< The press was on a stop that was there already.
};

}  // namespace lyapunov::explorer
