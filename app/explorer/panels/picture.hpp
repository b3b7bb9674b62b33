#pragma once

#include <optional>

#include "app/explorer/model/glide.hpp"
#include "app/explorer/model/key_box.hpp"
#include "app/explorer/panels/context.hpp"

namespace lyapunov::explorer {

/// The picture itself, and what the pointer does to it.
class Picture {
 public:
  /// Makes this frame's moves. Call it before anything that shows the view.
  void steer(Context& context);
  void draw(Context& context) const;

  /// Starts a smooth move about the centre.
  void glide(const Context& context, const Motion& motion);
  bool gliding() const { return glide_.moving(); }
  /// Pins the point under the pointer, or the centre. In a volume, that is on the flat picture through it.
  void pin(Context& context) const;
  /// Starts a box at the pointer, or zooms to the one that was started.
  void markCorner(Context& context);
  /// Shows a box for the keys to place, or zooms to the one that shows.
  void toggleKeyBox(Context& context);
  /// Returns whether the key worked that box.
  bool steerKeyBox(Context& context, std::string_view key);
  /// Where the pointer is, if it is on the picture.
  const std::optional<Point>& pointer() const { return pointer_; }

 private:
  enum class Drag { None, Undecided, Pan, Box, Turn, Stretch, Pin, Orbit, Slide, Look };

  void press(Context& context, int button);
  void drag(Context& context);
  void letGo(Context& context);
  void advanceGlide(Context& context);
  void push(const Context& context, const Motion& motion, Point anchor);

  std::optional<Point> pointer_;
  Drag drag_ = Drag::None;
  bool inVolume_ = false;
  std::optional<int> button_;  ///< None for a box that a key started.
  Point pressedAt_;
  Point draggedTo_;
  View viewWhenPressed_;
  std::optional<KeyBox> keyBox_;
  Glide glide_;
  Point anchor_;
  Stopwatch sinceGlideStep_;
};

}  // namespace lyapunov::explorer
