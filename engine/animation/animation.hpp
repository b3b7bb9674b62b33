#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// How each leg, from one keyframe to the next, starts and ends: `In` starts from rest, `Out` comes to rest.
enum class Easing { None, In, Out, InOut };

std::string_view nameOf(Easing easing);
Easing parseEasing(std::string_view text);

inline constexpr int maxFrames = 1'000'000;

struct Timing {
  int frames = 120;
  Easing easing = Easing::None;
  /// Return to the first keyframe, so that the frame after the last would be the first.
  bool loop = false;

  bool operator==(const Timing&) const = default;
};

/// Throws bad input, as in "their patterns differ", unless two scenes can blend.
void requireBlendable(const Scene& from, const Scene& to);

/// The scene of every frame, with the same bits on any machine. The legs share the frames evenly, and each
/// keyframe is exactly one of the frames. It is cheap to make.
class Animation {
 public:
  /// Throws bad input with fewer than two keyframes, too few frames to show them all, or neighbours that
  /// cannot blend. Messages use `names`, one for each keyframe, or else "keyframe 1" and so on.
  Animation(std::vector<Scene> keyframes, Timing timing, const std::vector<std::string>& names = {});

  std::span<const Scene> keyframes() const { return std::span(stops_).first(keyframeCount_); }
  const Timing& timing() const { return timing_; }
  int frames() const { return timing_.frames; }
  Size size() const { return stops_.front().size; }
  /// For frames from 0 to frames() - 1.
  Scene sceneAt(int frame) const;
  /// The frame that shows a keyframe.
  int frameOf(int keyframe) const;
  /// Throws bad input unless the frame can be rendered, which its keyframes all but ensure. It is much
  /// quicker than sceneAt.
  void validateFrame(int frame) const;

 private:
  struct Place {
    const Scene& from;
    const Scene& to;
    double share;
  };

  int legs() const { return static_cast<int>(stops_.size()) - 1; }
  Place placeOf(int frame) const;

  std::vector<Scene> stops_;  ///< The keyframes, and in a loop the first once more.
  std::size_t keyframeCount_;
  Timing timing_;
};

}  // namespace lyapunov
