#include "app/explorer/model/surveyor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explorer/model/scenes.hpp"
#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/scene/camera.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov::explorer {
namespace {

/// Many times what the survey of a shallow view takes, and too short to be felt.
constexpr std::chrono::milliseconds longestHold{30};
/// A survey says nothing of a view that is this many times larger or smaller.
constexpr double farthestZoom = 16;
/// The exposure covers half of the way that is left in this time, which makes a doubling last 0.3 s.
constexpr double exposureHalfLife = 0.06;
/// In doublings of the exposure.
constexpr double unnoticedChange = 0.03;
/// A new picture that began further than this from its exposure would be a flash of white or black.
constexpr double mostEasedJump = 2;

/// The scene without what its survey does not depend on.
Scene questionOf(Scene scene) {
  if (isVolume(scene)) {
    const VolumeView own = std::exchange(scene.volume, {});
    if (!scene.survey.level) scene.volume.level = own.level;
    if (own.density && !scene.survey.density) scene.volume.density = densityOf({});
    if (own.eye && !scene.survey.eye) scene.volume.eye = VolumeBox(scene).pointAt(usualEye);
  }
  const bool quantiles = scene.survey.quantiles;
  if (quantiles && scene.palette.lacksQuantiles() && scene.survey.view == viewStamp(scene)) scene.survey = {};
  if (scene.survey.timeStep) scene.timeStep = 0;
  scene.palette = defaultPalette();
  scene.lighting = {.relief = scene.lighting.isOn() ? 1.0 : 0.0};
  scene.setSamples(1);
  scene.survey = {scene.survey.iterations, scene.survey.warmup, scene.survey.range};
  scene.survey.quantiles = quantiles;
  if (scene.survey.iterations) setAutoIterations(scene, leastAutoIterations);
  return scene;
}

bool isFarFrom(const Scene& first, const Scene& second) {
  const double zoom = Projection(frameOf(first), frameOf(second)).magnification();
  return !(zoom < farthestZoom && zoom > 1 / farthestZoom);
}

double doublingsBetween(Exposure first, Exposure second) {
  return std::max(std::abs(std::log2(first.order / second.order)),
                  std::abs(std::log2(first.chaos / second.chaos)));
}

}  // namespace

void Surveyor::update(const Scene& scene, bool panning) {
  wanted_ = scene;
  const bool due = needsSurvey(scene);
  // In a smooth run the survey under way is left to finish, or none ever would.
  if (asked_ && (!due || isFarFrom(*asked_, scene) || (jumped_ && questionOf(scene) != asked_))) {
    worker_.cancel();
    asked_.reset();
  }
  if (!refusal_.empty() && questionOf(scene) != failed_) {
    refusal_.clear();
    failed_.reset();
  }
  if (due && !asked_ && !panning && questionOf(scene) != failed_) {
    start(questionOf(scene));
    if (jumped_ && !holding_ &&
        (scene.survey.exposure != Exposure{} ||
         (scene.survey.iterations && scene.iterations > leastAutoIterations))) {
      holding_ = true;
      timer_.submit([this](const std::stop_token& stop) {
        rest(longestHold, stop);
        mailbox_.post([this] { holding_ = false; }, stop);
      });
    }
  }
  holding_ = holding_ && asked_;
  ease(scene);
  jumped_ = false;
}

void Surveyor::start(const Scene& question) {
  asked_ = question;
  sinceAsked_ = {};
  worker_.submit([this, question](const std::stop_token& stop) {
    try {
      mailbox_.post([this, answer = surveyed(question, crews_.cpu(Precision::F64), stop)] { take(answer); },
                    stop);
    } catch (const std::exception& error) {
      // The picture's own render says what is wrong, unless no time step will do.
      const auto* known = dynamic_cast<const Error*>(&error);
      const bool stiff = known != nullptr && known->parts().setting == "dt";
      mailbox_.post(
          [this, message = stiff ? plainMessage(error) : ""] {
            failed_ = std::exchange(asked_, {});
            refusal_ = message;
          },
          stop);
    }
  });
}

void Surveyor::finish(const Scene& scene, std::function<void(const Scene&)> use) {
  finisher_.submit([this, done = scene, use = std::move(use)](const std::stop_token& stop) mutable {
    try {
      done = surveyed(done, crews_.cpu(Precision::F64), stop);
    } catch (const std::exception&) {
      if (stop.stop_requested()) return;
    }
    mailbox_.post([use, done] { use(done); }, stop);
  });
}

void Surveyor::take(const Scene& answer) {
  Scene numbers = answer;
  if (std::exchange(asked_, {}) != questionOf(wanted_)) {
    numbers.survey.view = 0;
    // Neighbouring views often differ by a rung, and more iterations than enough show the same fractal.
    if (2 * numbers.iterations == wanted_.iterations) numbers.survey.iterations = false;
  }
  jumped_ = std::exchange(holding_, false);
  found_(numbers);
}

void Surveyor::ease(const Scene& scene) {
  const Exposure goal = scene.survey.exposure;
  const double seconds = std::exchange(sinceEased_, {}).seconds();
  const double left = exposure_ ? doublingsBetween(*exposure_, goal) : 0;
  if (!scene.survey.range || left < unnoticedChange || (jumped_ && left > mostEasedJump)) {
    exposure_ = scene.survey.range ? std::optional(goal) : std::nullopt;
    easing_ = false;
  } else if (std::exchange(easing_, true)) {
    // However late a frame is, it takes no more than half of what is left.
    const double share = 1 - std::exp2(-std::min(1.0, seconds / exposureHalfLife));
    exposure_->order *= std::pow(goal.order / exposure_->order, share);
    exposure_->chaos *= std::pow(goal.chaos / exposure_->chaos, share);
  }
  if (easing_) mailbox_.wake();
}

Palette Surveyor::easedPalette(const Scene& scene) const {
  return reexposed(scene.palette, scene.survey.exposure, exposure_.value_or(scene.survey.exposure));
}

}  // namespace lyapunov::explorer
