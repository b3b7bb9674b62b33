#include "engine/measure/opening_out.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/maths.hpp"
#include "engine/measure/elongation.hpp"
#include "engine/render/render.hpp"
#include "engine/scene/warp.hpp"

namespace lyapunov {
namespace {

constexpr double openingProbePixels = 192 * 108;
constexpr int mostOpeningRounds = 10;
/// A longer step would magnify the error in its own direction past mending.
constexpr double longestOpeningStep = 6;
/// Shapes are left alone below the first ratio, and once they are being opened, down to the second.
constexpr double plainlyLong = 1.6;
constexpr double roundEnough = 1.25;
/// Widening that leaves less than this share of the detail has lost the shapes, not rounded them.
constexpr double leastDetailKept = 0.3;

/// The same picture in fewer pixels.
Scene openingProbe(Scene scene) {
  const Size whole = scene.size;
  const double scale = std::min(1.0, std::sqrt(openingProbePixels / static_cast<double>(whole.pixels())));
  scene.size = {std::max(1, static_cast<int>(whole.width * scale)),
                std::max(1, static_cast<int>(whole.height * scale))};
  scene.setSamples(1);
  scene.view = extended(scene.view, scene.size.width / (whole.width * scale),
                        scene.size.height / (whole.height * scale));
  return scene;
}

/// Shapes near the centre line are widened. Those that fill the picture would leave it, so they are
/// shortened.
View openedOnce(const Scene& scene, const Elongation& shapes, bool widen) {
  const double step = std::min(shapes.ratio, longestOpeningStep);
  const double wider = widen ? std::clamp(1 / shapes.spread, maths::pow(step, 0.25), step) : 1;
  return warped(scene.view, scene.size, stretchAlong(shapes.acrossX, shapes.acrossY, wider, wider / step));
}

bool isWithinReach(const Scene& scene, double finer) {
  return std::abs(scene.view.skew) <= maxSkew && resolves(scene) && roundingBlur(scene) * finer <= 1;
}

}  // namespace

OpenedOut openOut(const Scene& scene, double finer, const Crew& crew, const std::stop_token& stop) {
  using Outcome = OpenedOut::Outcome;
  const auto measured = [&](const Scene& trial) {
    return elongationOf(renderField(makeJob(openingProbe(trial)), crew, {.stop = stop}).field);
  };
  Elongation shapes = measured(scene);
  if (shapes.ratio < plainlyLong) return {Outcome::AlreadyOpen, scene.view};

  OpenedOut best{Outcome::Stripes, scene.view};
  double toBeat = std::max(shapes.ratio / 2, plainlyLong);
  Scene trial = scene;
  trial.setSamples(1);
  const double leastDetail = leastDetailKept * shapes.detail;
  for (int round = 0; round < mostOpeningRounds && shapes.ratio > roundEnough; ++round) {
    const Scene before = trial;
    std::optional<Elongation> next;
    for (const bool widen : {true, false}) {
      trial.view = openedOnce(before, shapes, widen);
      next = isWithinReach(trial, finer) ? std::optional(measured(trial)) : std::nullopt;
      if (next && next->detail >= leastDetail) break;
    }
    if (!next) return {best.outcome == Outcome::Opened ? Outcome::AtLimit : Outcome::Stripes, best.view};
    if (next->detail < leastDetail / 2) break;
    shapes = *next;
    if (shapes.ratio < toBeat) {
      toBeat = shapes.ratio;
      best = {Outcome::Opened, trial.view};
    }
  }
  return best;
}

}  // namespace lyapunov
