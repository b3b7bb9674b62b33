#include "engine/animation/animation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/animation/view_path.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/blend.hpp"
#include "engine/numerics/flat_start.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov {
namespace {

constexpr std::array<std::string_view, 4> easingNames{"none", "in", "out", "in-out"};

double eased(Easing easing, double time) {
  switch (easing) {
    case Easing::In:
      return time * time;
    case Easing::Out:
      return time * (2 - time);
    case Easing::InOut:
      return time * time * (3 - 2 * time);
    case Easing::None:
      break;
  }
  return time;
}

/// Of a number, a count or parameters.
Value valueBetween(Value from, const Value& to, double share) {
  const auto between = [&](double first, double last) { return first + (last - first) * share; };
  if (auto* values = std::get_if<Parameters>(&from)) {
    for (auto& [name, value] : *values) value = between(value, std::get<Parameters>(to).at(name));
    return from;
  }
  const double value = between(numberOf(from).value(), numberOf(to).value());
  return std::holds_alternative<double>(from) ? Value(value)
                                              : static_cast<std::int64_t>(std::floor(value + 0.5));
}

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

/// Everything but the palette, which stays `from`'s.
Scene fieldBetween(const Scene& from, const Scene& to, double share) {
  if (share == 0 || share == 1) return share == 0 ? from : to;
  Edits edits;
  for (const Setting& setting : sceneSettings()) {
    if (setting.motion != Setting::Motion::Linear) continue;
    const Value first = setting.in(from);
    const Value last = setting.in(to);
    if (first.index() > 0 && first.index() == last.index())
      edits[setting.key] = valueBetween(first, last, share);
  }
  Scene scene = edited(from, edits);
  scene.survey = {};
  scene.view = viewBetween(from.view, to.view, from.size, share);
  scene.warmup = std::min(scene.warmup, scene.iterations - 1);
  return scene;
}

}  // namespace

std::string_view nameOf(Easing easing) { return easingNames.at(static_cast<std::size_t>(easing)); }

Easing parseEasing(std::string_view text) {
  return static_cast<Easing>(blaming("ease", [&] { return indexOfName(text, easingNames, "an easing"); }));
}

void requireBlendable(const Scene& from, const Scene& to) {
  for (const Setting& setting : sceneSettings()) {
    if (setting.motion != Setting::Motion::Fixed) continue;
    const std::string one = textOf(setting.in(from));
    const std::string other = textOf(setting.in(to));
    if (withoutSpaces(one) == withoutSpaces(other)) continue;
    throw badInput("their {}{} differ ({} and {})", setting.key, setting.key.ends_with('s') ? "" : "s",
                   one.empty() ? "none" : one, other.empty() ? "none" : other)
        .advise("give one {} for both", {{setting.key}});
  }
  requirePath(from.view, to.view);
}

Animation::Animation(std::vector<Scene> keyframes, Timing timing, const std::vector<std::string>& names)
    : stops_(std::move(keyframes)), keyframeCount_(stops_.size()), timing_(timing) {
  const int count = static_cast<int>(stops_.size());
  if (count < 2) throw badInput("an animation needs two or more keyframes");
  if (timing.frames < count || timing.frames > maxFrames) {
    throw badSetting("frames", "{} is out of range; use {}, one for each keyframe, to {}", timing.frames,
                     count, maxFrames);
  }
  for (const Scene& scene : stops_) validate(scene);
  const auto nameAt = [&](int index) {
    return names.empty() ? fmt::format("keyframe {}", index + 1) : names.at(index);
  };
  for (int index = 1; index < count; ++index) {
    try {
      requireBlendable(stops_[index - 1], stops_[index]);
    } catch (const Error& error) {
      throw error.at(fmt::format("{} and {} cannot blend", nameAt(index - 1), nameAt(index)));
    }
  }
  if (!timing.loop) return;
  // Keyframes that end where they began, as after a whole turn, are a loop already.
  Scene home = stops_.front();
  home.view = turnedNearest(home.view, stops_.back().view);
  if (home != stops_.back()) stops_.push_back(std::move(home));
}

int Animation::frameOf(int keyframe) const {
  const std::int64_t last = timing_.loop ? timing_.frames : timing_.frames - 1;
  return static_cast<int>((keyframe * last + legs() / 2) / legs());
}

Animation::Place Animation::placeOf(int frame) const {
  if (frame < 0 || frame >= frames()) throw failure("there is no frame {} among {}", frame, frames());
  int leg = std::max(0, static_cast<int>(std::int64_t{frame} * legs() / frames()) - 1);
  while (leg + 1 < legs() && frameOf(leg + 1) <= frame) ++leg;
  const double time = static_cast<double>(frame - frameOf(leg)) / (frameOf(leg + 1) - frameOf(leg));
  return {stops_[leg], stops_[leg + 1], eased(timing_.easing, time)};
}

Scene Animation::sceneAt(int frame) const {
  const auto [from, to, share] = placeOf(frame);
  Scene scene = fieldBetween(from, to, share);
  if (from.palette != to.palette) scene.palette = blend(from.palette, to.palette, share);
  return scene;
}

void Animation::validateFrame(int frame) const {
  const auto [from, to, share] = placeOf(frame);
  try {
    const Scene scene = fieldBetween(from, to, share);
    validateNumbers(scene);
    refuseFlatStart(scene);
  } catch (const Error& error) {
    throw error.at(fmt::format("frame {}", frame));
  }
}

}  // namespace lyapunov
