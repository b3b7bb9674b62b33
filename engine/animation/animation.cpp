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

double numberBetween(double from, double to, double share) { return from + (to - from) * share; }

std::int64_t countBetween(std::int64_t from, std::int64_t to, double share) {
  return static_cast<std::int64_t>(
      std::floor(numberBetween(static_cast<double>(from), static_cast<double>(to), share) + 0.5));
}

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

/// Everything but the palette, which stays `from`'s.
Scene fieldBetween(const Scene& from, const Scene& to, double share) {
  if (share == 0 || share == 1) return share == 0 ? from : to;
  Scene scene = from;
  scene.view = viewBetween(from.view, to.view, from.size, share);
  for (std::size_t index = 0; index < scene.constants.size(); ++index) {
    if (!from.constants[index] || !to.constants[index]) continue;
    scene.constants[index] = numberBetween(*from.constants[index], *to.constants[index], share);
  }
  for (auto& [name, value] : scene.parameters) value = numberBetween(value, to.parameters.at(name), share);
  scene.x0 = numberBetween(from.x0, to.x0, share);
  scene.iterations = countBetween(from.iterations, to.iterations, share);
  scene.warmup = std::min(countBetween(from.warmup, to.warmup, share), scene.iterations - 1);
  return scene;
}

}  // namespace

std::string_view nameOf(Easing easing) { return easingNames.at(static_cast<std::size_t>(easing)); }

Easing parseEasing(std::string_view text) {
  const auto* found = std::ranges::find(easingNames, lowerCase(trimmed(text)));
  if (found == easingNames.end()) {
    throw badSetting("ease", "'{}' is not an easing; use none, in, out or in-out", text);
  }
  return static_cast<Easing>(found - easingNames.begin());
}

void requireBlendable(const Scene& from, const Scene& to) {
  const auto differ = [](std::string_view things, const auto& one, const auto& other, const char* key) {
    return badInput("their {} differ ({} and {})", things, one, other)
        .advise("give one {} for both", {{key}});
  };
  if (from.pattern != to.pattern) {
    throw differ("patterns", shortPattern(from.pattern), shortPattern(to.pattern), "pattern");
  }
  if (withoutSpaces(from.formula) != withoutSpaces(to.formula)) {
    const auto mapText = [](const Scene& scene) {
      return scene.formula.empty() ? "logistic" : scene.formula;
    };
    throw differ("formulas", mapText(from), mapText(to), "formula");
  }
  if (from.size != to.size) throw differ("sizes", sizeText(from.size), sizeText(to.size), "size");
  if (from.samples != to.samples) throw differ("samples", from.samples, to.samples, "samples");
  if (from.precision != to.precision) {
    throw differ("precisions", nameOf(from.precision), nameOf(to.precision), "precision");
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
