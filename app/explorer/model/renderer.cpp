#include "app/explorer/model/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explorer/model/pass.hpp"
#include "app/explorer/model/scenes.hpp"
#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov::explorer {
namespace {

using namespace std::chrono_literals;

/// The first preview of each target is sized to take this long and is never stopped, so that a stream of
/// actions still gets pictures. Two of them, the stale one and the new one, fit in a frame.
constexpr double previewBudget = 0.004;
/// A picture that takes longer than this gets finer and finer previews.
constexpr double slowPicture = 0.25;
constexpr int coarsestDivisor = 128;

/// Lets a preview be drawn, and the next action come, before all cores are taken.
constexpr auto pauseBeforeSmoothing = 120ms;
/// How long another device has to show its picture before the CPU makes a draft.
constexpr auto patienceWithDevice = 40ms;

std::int64_t pixelsIn(const std::vector<Rect>& parts) {
  std::int64_t pixels = 0;
  for (const Rect& part : parts) pixels += part.pixels();
  return pixels;
}

double stepsOf(const Scene& scene, std::int64_t pixels) {
  return static_cast<double>(pixels) * (static_cast<double>(drafted(scene).iterations) + stepsPerPixel);
}

/// On a slow core or two, until a preview has been timed. A formula's cost goes roughly by its length.
double guessedSecondsPerStep(const std::string& formula) {
  return 1e-10 * static_cast<double>(1 + formula.size());
}

int divisorFor(double seconds) {
  return static_cast<int>(
      std::clamp<double>(std::ceil(std::sqrt(seconds / previewBudget)), 2, coarsestDivisor));
}

}  // namespace

Renderer::Renderer(const Palette& palette, Crews& crews, Mailbox& mailbox, Trouble trouble)
    : crews_(crews),
      mailbox_(mailbox),
      trouble_(std::move(trouble)),
      canvas_(palette),
      secondsPerStep_(guessedSecondsPerStep({})) {}

void Renderer::show(const Target& target) {
  if (!target_ || target.scene.palette != target_->scene.palette ||
      target.scene.lighting != target_->scene.lighting) {
    canvas_.setLook(target.scene.palette, target.scene.lighting);
    shown();
  }
  if (!target_ || !sameField(target.scene, target_->scene) || target.backend != target_->backend ||
      target.cycleExit != target_->cycleExit || (target_->panning && !target.panning)) {
    start(target);
  }
  target_ = target;
}

RenderStatus Renderer::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Renderer::start(const Target& target) {
  Pass pass{std::make_shared<Scene>(target.scene)};
  {
    const std::lock_guard lock(mutex_);
    pass.request = ++request_;
    status_ = {.report = status_.report, .samplesComputed = status_.samplesComputed};
    if (target_ && target.backend != target_->backend) status_.report.reset();
  }
  previews_.submit([this, target, pass](const std::stop_token& stop) {
    const Request request{target, pass, stop};
    guarded(request, "cpu", [&] {
      const bool sharp = preview(request);
      if (target.panning) return;
      const bool onCpu = startsOnCpu(target.backend);
      if (!onCpu) {
        device_.submit([this, request](const std::stop_token&) { complete(request); });
        if (!sharp) rest(patienceWithDevice, stop);
      }
      const bool drafts = !onCpu || drafted(target.scene).iterations < target.scene.iterations;
      if (drafts && !sharp && status().reached < Quality::Full)
        whole(request, request.at(Quality::Draft), "cpu");
      if (onCpu) complete(request);
    });
  });
}

void Renderer::guarded(const Request& request, const std::string& backend,
                       const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    if (request.stop.stop_requested()) return;
    note(request.pass, [](RenderStatus& status) { status.finished = true; });
    mailbox_.post([this, backend, message = plainMessage(error)] { trouble_(backend, message, true); },
                  request.stop);
  }
}

double Renderer::previewSeconds(const Scene& scene, std::int64_t pixels) const {
  return stepsOf(scene, pixels) * secondsPerStep_;
}

bool Renderer::preview(const Request& request) {
  const Scene& scene = request.target.scene;
  if (std::exchange(timedFormula_, scene.formula) != scene.formula) {
    secondsPerStep_ = guessedSecondsPerStep(scene.formula);
  }
  const std::vector<Rect> blurred = canvas_.missing(scene, Quality::Draft);
  const bool reuses = pixelsIn(blurred) < scene.size.pixels();
  const double seconds = previewSeconds(scene, pixelsIn(blurred));
  if (reuses && seconds <= 2 * previewBudget) {
    fill(request, request.at(Quality::Draft), blurred, {});
    return true;
  }

  const std::vector<Rect> empty = canvas_.missing(scene, Quality::Coarse);
  const int divisor = divisorFor(previewSeconds(scene, pixelsIn(empty)));
  fill(request, request.at(Quality::Coarse, divisor), empty, {});
  if (reuses) {
    fill(request, request.at(Quality::Draft), blurred, request.stop);
  } else if (previewSeconds(scene, scene.size.pixels()) > slowPicture) {
    for (int finer = divisor / 3; finer >= 2; finer /= 3) {
      fill(request, request.at(Quality::Coarse, finer), blurred, request.stop);
    }
  }
  return reuses;
}

void Renderer::fill(const Request& request, const Pass& pass, const std::vector<Rect>& parts,
                    const std::stop_token& stop) {
  const Scene& scene = request.target.scene;
  const Stopwatch watch;
  std::vector<Patch> patches =
      renderParts(pass, parts, crews_.cpu(scene.precision), canvas_, request.target.cycleExit, stop);
  std::int64_t pixels = 0;
  for (const Patch& patch : patches) pixels += patch.area.pixels();
  const bool everything = pixelsIn(parts) == scene.size.pixels();
  // Strips are too thin to say what a picture costs.
  if (everything) secondsPerStep_ = std::sqrt(secondsPerStep_ * watch.seconds() / stepsOf(scene, pixels));
  canvas_.finish(pass, std::move(patches), everything, stop);
  reach(pass, pixels);
}

void Renderer::complete(const Request& request) {
  const Target& target = request.target;
  guarded(request, target.backend, [&] {
    whole(request, request.at(Quality::Full), target.backend);
    if (target.scene.samples > 1) {
      rest(pauseBeforeSmoothing, request.stop);
      Pass smooth = request.at(Quality::Smooth);
      smooth.samples = target.scene.samples;
      whole(request, smooth, target.backend);
    }
    note(request.pass, [](RenderStatus& status) { status.finished = true; });
    mailbox_.wake();
  });
}

void Renderer::whole(const Request& request, const Pass& pass, const std::string& backend) {
  if (request.stop.stop_requested()) throw interruption();
  const Scene& scene = request.target.scene;
  RenderOptions options{.stop = request.stop};
  options.progress = [&, watch = Stopwatch()](double done) {
    if (pass.quality < Quality::Full) return;
    note(pass, [&](RenderStatus& status) {
      status.progress = done;
      status.building = false;
      if (pass.quality != Quality::Full || watch.seconds() < slowPicture) return;
      status.misSoFar = done * mis(scene.size.pixels(), scene.iterations, watch.seconds());
    });
  };
  options.building = [&] { note(pass, [](RenderStatus& status) { status.building = true; }); };
  options.warn = [&](const std::string& message) {
    mailbox_.post([this, backend, message] { trouble_(backend, message, false); });
  };
  const RenderReport report = renderWhole(pass, crews_.get(backend, scene.precision), canvas_,
                                          request.target.cycleExit, options, [this] { shown(); });
  if (pass.quality == Quality::Full) note(pass, [&](RenderStatus& status) { status.report = report; });
  reach(pass, scene.size.pixels() * pass.samples * pass.samples);
}

void Renderer::note(const Pass& pass, const std::function<void(RenderStatus&)>& change) {
  const std::lock_guard lock(mutex_);
  if (pass.request == request_) change(status_);
}

void Renderer::reach(const Pass& pass, std::int64_t samples) {
  {
    const std::lock_guard lock(mutex_);
    status_.samplesComputed += samples;
    if (pass.request == request_ && status_.reached < pass.quality) {
      status_.reached = pass.quality;
      status_.progress = 0;
      status_.misSoFar.reset();
    }
  }
  shown();
}

void Renderer::shown() {
  if (canvas_.stale()) {
    colours_.submit([this](const std::stop_token& stop) {
      // The quick half is never stopped, so that the picture follows a slider that keeps moving.
      canvas_.recolour(false, {});
      mailbox_.wake();
      canvas_.recolour(true, stop);
      mailbox_.wake();
    });
  }
  mailbox_.wake();
}

}  // namespace lyapunov::explorer
