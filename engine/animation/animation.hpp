#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/animation/flight.hpp"
#include "engine/animation/stations.hpp"
#include "engine/animation/timing.hpp"
#include "engine/animation/transition.hpp"
#include "engine/animation/view_path.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {

/// Both ends are included.
struct FrameRange {
  int first = 0;
  int last = 0;

  int count() const { return last - first + 1; }
};

/// The scene of every frame, with the same bits on any machine. Each keyframe is exactly one of the frames.
/// It is cheap to make. Until it is surveyed, numbers that follow the view move as fixed ones do.
/// Keyframes that are volumes go through settleVolumes first.
class Animation {
 public:
  /// Throws bad input with fewer than two keyframes, too few frames to show them all, or neighbours that
  /// cannot blend. Messages use `names`, one for each keyframe, or else "keyframe 1" and so on.
  Animation(std::vector<Scene> keyframes, Timing timing, const std::vector<std::string>& names = {});

  /// As they were given. `keyframe` has its survey's numbers.
  std::span<const Scene> keyframes() const { return std::span(stops_).first(keyframeCount_); }
  Scene keyframe(int index) const { return shown_.at(index); }
  const Timing& timing() const { return timing_; }
  int frames() const { return schedule_.frames(); }
  int legs() const { return static_cast<int>(legs_.size()); }
  Size size() const { return stops_.front().size; }
  /// For frames from 0 to frames() - 1.
  Scene sceneAt(int frame) const;
  /// The first frame that shows a keyframe.
  int frameOf(int keyframe) const { return schedule_.frameOf(keyframe); }
  /// Throws bad input unless the frames can be rendered, which their keyframes all but ensure.
  void validateFrames(FrameRange range, const std::stop_token& stop) const;

  /// Chooses the numbers that follow the view, for the legs that hold these frames. A frame's do not depend
  /// on the range. `processor` is as `surveyed` takes it, and the options give a stop and take progress.
  void survey(FrameRange range, const Crew& processor, const RenderOptions& options = {});
  const FilmSurvey& findings() const { return findings_; }
  /// Takes the findings of an animation with the same keyframes and timing.
  void adopt(FilmSurvey findings);
  /// The runs of frames for which the survey reached its limit.
  std::vector<FrameRange> unconverged(FrameRange range) const;

 private:
  struct Leg {
    Transition transition;
    ViewPath path;
    Metering metering{};
    std::optional<Flight> flight{};

    double length() const { return path.length() + (flight ? flight->length() : 0); }
  };

  std::vector<Leg> plannedLegs(const std::vector<std::string>& names);
  std::vector<double> legLengths() const;
  /// With the first keyframe's palette and mark.
  Scene fieldAt(int leg, double share) const;
  int stationGaps(int leg) const;
  Station stationAt(int leg, double share, const Crew& processor, const std::stop_token& stop) const;

  std::vector<Scene> stops_;  ///< The keyframes, and in a loop the first once more.
  std::size_t keyframeCount_;
  Timing timing_;
  std::vector<Leg> legs_;
  Schedule schedule_;
  std::vector<Scene> shown_;  ///< The stops, with their surveys' numbers.
  FilmSurvey findings_;
};

}  // namespace lyapunov
