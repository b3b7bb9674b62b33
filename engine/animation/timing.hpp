#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace lyapunov {

/// `In` starts each leg from rest, and `Out` brings each to rest. `Ends` does both for the film as a whole.
enum class Easing { None, In, Out, InOut, Ends };
inline constexpr std::array<std::string_view, 5> easingNames{"none", "in", "out", "in-out", "ends"};

std::string_view nameOf(Easing easing);
Easing parseEasing(std::string_view text);

inline constexpr int maxFrames = 1'000'000;

/// Any time above 0 has a frame.
int framesIn(double seconds, double fps);

struct Timing {
  /// For the legs that have no duration, which share them so that the camera keeps one apparent speed.
  int frames = 120;
  Easing easing = Easing::None;
  /// Return to the first keyframe, so that the frame after the last would be the first.
  bool loop = false;
  /// In frames, for the leg that leaves each keyframe. One that is 0 or missing has none.
  std::vector<int> durations;
  /// The further frames for which each keyframe stays.
  std::vector<int> holds;

  bool operator==(const Timing&) const = default;
};

/// When a film is where.
class Schedule {
 public:
  /// `lengths` are those of the legs, in any unit. Throws bad input with too few frames or too many.
  Schedule(const Timing& timing, std::span<const double> lengths);

  struct Place {
    int leg;
    double share;  ///< Exactly 0 or 1 at a keyframe.
  };

  int frames() const { return frames_; }
  Place placeOf(int frame) const;
  /// The first frame that shows a keyframe.
  int frameOf(int keyframe) const;
  int duration(int leg) const { return legs_.at(leg).duration; }
  /// The share of a leg that one frame covers, at full speed.
  double pace(int leg) const { return legs_.at(leg).haste() / duration(leg); }
  /// Whether the camera goes on into the next leg at full speed.
  bool runsOn(int leg) const;

 private:
  struct Leg {
    int arrival = 0;  ///< At its first keyframe.
    int hold = 0;
    int duration = 0;
    /// The parts of its time in which it gathers speed and loses it.
    double starting = 0;
    double stopping = 0;

    double haste() const { return 1 / (1 - (starting + stopping) / 2); }
  };

  void shareOut(int spare, std::span<const double> lengths);
  double shareAt(const Leg& leg, double time) const;

  std::vector<Leg> legs_;
  Easing easing_;
  bool loop_;
  int frames_ = 0;
};

}  // namespace lyapunov
