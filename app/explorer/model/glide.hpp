#pragma once

#include "app/explorer/model/frame.hpp"
#include "engine/base/vector3.hpp"

namespace lyapunov::explorer {

struct Motion {
  Point shift;           ///< Whole pixels.
  double doublings = 0;  ///< Of the picture's size.
  double degrees = 0;
  Point stretch;    ///< Doublings of its width and of its height.
  double lean = 0;  ///< How far a point moves to the left, over its height above the centre.
  Vector3 travel;   ///< Of a volume's eye, rightwards, up and forwards, over its distance from its target.

  bool operator==(const Motion&) const = default;
};

/// Spreads the jumps of the wheel and the keys over a few frames. The steps add up to the jumps.
class Glide {
 public:
  void add(const Motion& motion);
  bool moving() const { return left_ != Motion{}; }
  /// The part to make in a frame that lasts `seconds`.
  Motion take(double seconds);

 private:
  Motion left_;
};

}  // namespace lyapunov::explorer
