#include "engine/animation/timing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

/// The part of a leg's time that it takes to leave a rest, or to come to one.
constexpr double rampTime = 0.25;

int entryOr0(const std::vector<int>& list, int index) { return index < std::ssize(list) ? list[index] : 0; }

}  // namespace

std::string_view nameOf(Easing easing) { return easingNames.at(static_cast<std::size_t>(easing)); }

Easing parseEasing(std::string_view text) {
  return static_cast<Easing>(blaming("ease", [&] { return indexOfName(text, easingNames, "an easing"); }));
}

int framesIn(double seconds, double fps) {
  return seconds == 0 ? 0 : static_cast<int>(std::clamp<double>(std::round(seconds * fps), 1, maxFrames));
}

Schedule::Schedule(const Timing& timing, std::span<const double> lengths)
    : legs_(lengths.size()), easing_(timing.easing), loop_(timing.loop) {
  const int count = static_cast<int>(legs_.size());
  const auto restsAt = [&](int stop) {
    if (stop > 0 && stop < count) return entryOr0(timing.holds, stop) > 0;
    return easing_ == Easing::Ends || entryOr0(timing.holds, stop) > 0 ||
           (loop_ && entryOr0(timing.holds, count - stop) > 0);
  };
  const int closing = loop_ ? 0 : 1;
  int sharing = 0;
  std::int64_t total = closing + entryOr0(timing.holds, count);
  for (int index = 0; index < count; ++index) {
    Leg& leg =
        legs_[index] = {.hold = entryOr0(timing.holds, index), .duration = entryOr0(timing.durations, index)};
    if (easing_ == Easing::None || easing_ == Easing::Ends) {
      leg.starting = restsAt(index) ? rampTime : 0;
      leg.stopping = restsAt(index + 1) ? rampTime : 0;
    }
    sharing += leg.duration == 0 ? 1 : 0;
    total += std::int64_t{leg.hold} + leg.duration;
  }
  if (sharing > 0) {
    if (timing.frames < sharing + closing || timing.frames > maxFrames) {
      throw badSetting("frames", "{} is out of range; use {}, one for each keyframe, to {}", timing.frames,
                       sharing + closing, maxFrames);
    }
    total += timing.frames - closing;
    shareOut(timing.frames - closing, lengths);
  }
  if (total > maxFrames) {
    throw badInput("with its durations and holds the film has {} frames, past the limit of {}", total,
                   maxFrames);
  }
  frames_ = static_cast<int>(total);
  for (int frame = 0; Leg & leg : legs_) {
    leg.arrival = frame;
    frame += leg.hold + leg.duration;
  }
}

void Schedule::shareOut(int spare, std::span<const double> lengths) {
  std::vector<std::pair<double, Leg*>> claims;
  double whole = 0;
  for (std::size_t index = 0; index < legs_.size(); ++index) {
    if (legs_[index].duration == 0)
      whole += claims.emplace_back(lengths[index] * legs_[index].haste(), &legs_[index]).first;
  }
  // The shortest go first, since each must have a frame, at the cost of the rest.
  std::ranges::stable_sort(claims, {}, [](const auto& claim) { return claim.first; });
  for (int waiting = static_cast<int>(claims.size()); const auto& [length, leg] : claims) {
    const double fair = --waiting == 0 ? spare : std::floor(spare * (length / whole) + 0.5);
    leg->duration = static_cast<int>(std::fmin(std::fmax(fair, 1), spare - waiting));
    spare -= leg->duration;
    whole -= length;
  }
}

double Schedule::shareAt(const Leg& leg, double time) const {
  if (easing_ == Easing::In) return time * time;
  if (easing_ == Easing::Out) return time * (2 - time);
  if (easing_ == Easing::InOut) return time * time * (3 - 2 * time);
  if (time < leg.starting) return leg.haste() * time * time / (2 * leg.starting);
  if (1 - time < leg.stopping) return 1 - leg.haste() * (1 - time) * (1 - time) / (2 * leg.stopping);
  return leg.haste() * (time - leg.starting / 2);
}

Schedule::Place Schedule::placeOf(int frame) const {
  if (frame < 0 || frame >= frames_) throw failure("there is no frame {} among {}", frame, frames_);
  const auto leg = std::ranges::upper_bound(legs_, frame, {}, &Leg::arrival) - 1;
  const int gone = std::max(0, frame - leg->arrival - leg->hold);
  return {static_cast<int>(leg - legs_.begin()),
          gone >= leg->duration ? 1 : shareAt(*leg, static_cast<double>(gone) / leg->duration)};
}

int Schedule::frameOf(int keyframe) const {
  const Leg& last = legs_.back();
  return keyframe < std::ssize(legs_) ? legs_.at(keyframe).arrival : last.arrival + last.hold + last.duration;
}

bool Schedule::runsOn(int leg) const {
  return (easing_ == Easing::None || easing_ == Easing::Ends) && legs_.at(leg).stopping == 0 &&
         (loop_ || leg + 1 < std::ssize(legs_));
}

}  // namespace lyapunov
