#include "engine/animation/animation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/colour/blend.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/scene/volume.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

/// The apparent length from one station to the next: a zoom by 2, over which exponents shrink by less.
constexpr double stationSpacing = 0.7;
/// A changing system can pass through anything, however still the camera.
constexpr double leastGapsOfChange = 12;
constexpr double mostStationGaps = 64;
/// Closer stations would let exposure flicker, and would cost much beside the frames.
constexpr int leastFramesPerStation = 4;

bool fadesColours(const Palette& from, Palette to) {
  to.order.range = from.order.range;
  to.chaos.range = from.chaos.range;
  takeQuantiles(to, from);
  return from != to;
}

}  // namespace

Animation::Animation(std::vector<Scene> keyframes, Timing timing, const std::vector<std::string>& names)
    : stops_(std::move(keyframes)),
      keyframeCount_(stops_.size()),
      timing_(std::move(timing)),
      legs_(plannedLegs(names)),
      schedule_(timing_, legLengths()),
      shown_(stops_) {
  for (int leg = 0; leg < legs(); ++leg) {
    const int next = (leg + 1) % legs();
    if (!schedule_.runsOn(leg)) continue;
    legs_[leg].path.join(schedule_.pace(leg), legs_[next].path, schedule_.pace(next));
    if (legs_[leg].flight)
      legs_[leg].flight->join(schedule_.pace(leg), legs_[next].flight.value(), schedule_.pace(next));
  }
}

std::vector<Animation::Leg> Animation::plannedLegs(const std::vector<std::string>& names) {
  if (stops_.size() < 2) throw badInput("an animation needs two or more keyframes");
  for (const Scene& scene : stops_) validate(scene);
  if (timing_.loop) {
    // Keyframes that end where they began, as after a whole turn, are a loop already.
    Scene home = stops_.front();
    home.view = turnedNearest(home.view, stops_.back().view);
    home.palette = cycledNearest(home.palette, stops_.back().palette);
    const auto turnNear = [](double& angle, double other) {
      angle += 360 * std::round((other - angle) / 360);
    };
    turnNear(home.volume.turn, stops_.back().volume.turn);
    turnNear(home.lighting.angle, stops_.back().lighting.angle);
    Scene last = stops_.back();
    last.survey.view = home.survey.view;
    if (home != last) stops_.push_back(std::move(home));
  }
  const auto nameAt = [&](std::size_t stop) {
    const std::size_t index = stop % keyframeCount_;
    return names.empty() ? fmt::format("keyframe {}", index + 1) : names.at(index);
  };
  std::vector<Leg> planned;
  for (std::size_t stop = 1; stop < stops_.size(); ++stop) {
    try {
      std::optional<Flight> flight;
      if (isVolume(stops_[stop - 1]) || isVolume(stops_[stop]))
        flight.emplace(stops_[stop - 1], stops_[stop]);
      Transition transition(stops_[stop - 1], stops_[stop]);
      planned.push_back({std::move(transition), {stops_[stop - 1].view, stops_[stop].view, size()}});
      planned.back().flight = flight;
      planned.back().transition.paceBy(planned.back().path);
    } catch (const Error& error) {
      throw error.at(fmt::format("{} and {} cannot blend", nameAt(stop - 1), nameAt(stop)));
    }
  }
  return planned;
}

std::vector<double> Animation::legLengths() const {
  double travel = 0;
  int travelling = 0;
  for (const Leg& leg : legs_) {
    travel += leg.length();
    travelling += leg.length() > 0 ? 1 : 0;
  }
  // A leg that shows something other than travel takes at least as long as the usual one.
  const double usual = travelling > 0 ? travel / travelling : 1;
  std::vector<double> lengths;
  for (int leg = 0; leg < legs(); ++leg) {
    const double length = legs_[leg].length();
    const bool shows = length == 0 || legs_[leg].transition.changes() ||
                       fadesColours(stops_[leg].palette, stops_[leg + 1].palette);
    lengths.push_back(shows ? std::max(length, usual) : length);
  }
  return lengths;
}

Scene Animation::fieldAt(int leg, double share) const {
  Scene scene = legs_[leg].transition.at(share);
  scene.view = legs_[leg].path.at(share);
  if (legs_[leg].flight) legs_[leg].flight->place(scene, share);
  legs_[leg].metering.setCounts(scene, shown_[leg], shown_[leg + 1], share);
  return scene;
}

Scene Animation::sceneAt(int frame) const {
  const auto [leg, share] = schedule_.placeOf(frame);
  if (share == 0 || share == 1) return shown_[share == 0 ? leg : leg + 1];
  Scene scene = fieldAt(leg, share);
  legs_[leg].metering.setColours(scene, shown_[leg], shown_[leg + 1], share);
  return scene;
}

void Animation::validateFrames(FrameRange range, const std::stop_token& stop) const {
  Scene sound;
  int soundLeg = -1;
  for (int frame = range.first; frame <= range.last; ++frame) {
    if (stop.stop_requested()) throw interruption();
    const auto [leg, share] = schedule_.placeOf(frame);
    const bool between = share > 0 && share < 1;
    // Once a frame within a leg has passed, another can fail only by its view, or for want of a warmup.
    if (leg == soundLeg && between) {
      sound.view = legs_[leg].path.at(share);
      if (resolves(sound)) continue;
    }
    try {
      sound = between ? fieldAt(leg, share) : sceneAt(frame);
      validateNumbers(sound);
      refuseFlatStart(sound);
    } catch (const Error& error) {
      throw error.at(fmt::format("frame {}", frame));
    }
    soundLeg = between && stops_[leg].warmup > 0 && stops_[leg + 1].warmup > 0 ? leg : -1;
  }
}

int Animation::stationGaps(int leg) const {
  const auto follows = [](const Scene& scene) { return scene.survey.any() || followsTimeStep(scene); };
  if (!follows(stops_[leg]) && !follows(stops_[leg + 1])) return 0;
  const double wanted = std::max(std::ceil(legs_[leg].path.length() / stationSpacing),
                                 legs_[leg].transition.changes() ? leastGapsOfChange : 1);
  const int duration = schedule_.duration(leg);
  const int room = std::max(duration / leastFramesPerStation, std::min(duration, leastFramesPerStation));
  return std::min(static_cast<int>(std::fmin(wanted, mostStationGaps)), room);
}

Station Animation::stationAt(int leg, double share, const Crew& processor,
                             const std::stop_token& stop) const {
  const SurveyMark& first = stops_[leg].survey;
  const SurveyMark& last = stops_[leg + 1].survey;
  const bool between = share > 0 && share < 1;
  const SurveyMark mark{
      .iterations = first.iterations || last.iterations,
      .warmup = first.warmup || last.warmup,
      .range = first.range || last.range,
      .timeStep = between && (followsTimeStep(stops_[leg]) || followsTimeStep(stops_[leg + 1]))};
  Scene scene = between ? fieldAt(leg, share) : shown_[share == 0 ? leg : leg + 1];
  const SurveyMark own = between ? SurveyMark{} : scene.survey;
  Station kept = Station::of(scene);
  if (own.iterations == mark.iterations && own.range == mark.range && !mark.timeStep) return kept;

  scene.survey = mark;
  Station station = Station::of(surveyed(scene, processor, stop));
  if (own.iterations) {
    station.iterations = kept.iterations;
    station.warmup = kept.warmup;
    station.converged = kept.converged;
  }
  if (own.range) station.exposure = kept.exposure;
  return station;
}

void Animation::survey(FrameRange range, const Crew& processor, const RenderOptions& options) {
  const int firstLeg = schedule_.placeOf(range.first).leg;
  const int lastLeg = schedule_.placeOf(range.last).leg;
  auto steps = static_cast<double>(keyframeCount_);
  for (int leg = firstLeg; leg <= lastLeg; ++leg) steps += stationGaps(leg) + 1;
  double done = 0;
  const auto counted = [&](const Station& station) {
    if (options.progress) options.progress(++done / steps);
    return station;
  };

  FilmSurvey found{.keyframes = {}, .legs = std::vector<std::vector<Station>>(legs_.size())};
  for (const Scene& scene : keyframes())
    found.keyframes.push_back(counted(Station::of(surveyed(scene, processor, options.stop))));
  adopt(found);
  for (int leg = firstLeg; leg <= lastLeg; ++leg) {
    const int gaps = stationGaps(leg);
    for (int index = 0; gaps > 0 && index <= gaps; ++index)
      found.legs[leg].push_back(
          counted(stationAt(leg, static_cast<double>(index) / gaps, processor, options.stop)));
  }
  adopt(std::move(found));
}

void Animation::adopt(FilmSurvey findings) {
  findings_ = std::move(findings);
  for (std::size_t stop = 0; stop < stops_.size(); ++stop)
    shown_[stop] = findings_.keyframes.at(stop % keyframeCount_).given(stops_[stop]);
  for (int leg = 0; leg < legs(); ++leg) legs_[leg].metering = Metering(findings_.legs.at(leg));
}

std::vector<FrameRange> Animation::unconverged(FrameRange range) const {
  std::vector<FrameRange> runs;
  for (int frame = range.first; frame <= range.last; ++frame) {
    const auto [leg, share] = schedule_.placeOf(frame);
    if (share == 0 || share == 1 ? shown_[share == 0 ? leg : leg + 1].survey.converged
                                 : legs_[leg].metering.converged(share)) {
      continue;
    }
    if (runs.empty() || runs.back().last < frame - 1) runs.push_back({frame, frame});
    runs.back().last = frame;
  }
  return runs;
}

}  // namespace lyapunov
