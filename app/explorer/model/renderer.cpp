#include "app/explorer/model/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explorer/model/pass.hpp"
#include "app/explorer/model/scenes.hpp"
#include "app/explorer/model/tiling.hpp"
#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov::explorer {
namespace {

using namespace std::chrono_literals;

/// The first preview of each target is sized to take this long. Two of them, the stale one and the new one,
/// fit in a frame.
constexpr double previewBudget = 0.004;
/// Where that buys fewer pixels than show a shape, it may take up to the longer time.
constexpr double fewestPreviewPixels = 48 * 27;
constexpr double longestPreview = 0.025;
/// It is not stopped before this, so that a stream of actions still gets pictures.
constexpr double previewGrace = 2 * longestPreview;
/// A picture that takes longer than this gets finer and finer previews.
constexpr double slowPicture = 0.25;
constexpr int coarsestDivisor = 243;
/// Each has nine times the pixels of the last, so together they add an eighth to the picture's cost.
constexpr int refinement = 3;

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
  return static_cast<double>(pixels) * (static_cast<double>(scene.iterations) + stepsPerPixel);
}

/// On a slow core or two, until a preview has been timed. A formula's cost goes roughly by its length.
double guessedSecondsPerStep(const std::string& formula) {
  return 1e-10 * static_cast<double>(1 + formula.size());
}

/// For parts of a window that take `seconds`, where all of it has `pixels`.
int divisorFor(double seconds, std::int64_t pixels) {
  const double fewer = std::clamp(static_cast<double>(pixels) / fewestPreviewPixels, seconds / longestPreview,
                                  seconds / previewBudget);
  return static_cast<int>(std::clamp<double>(std::ceil(std::sqrt(fewer)), 2, coarsestDivisor));
}

}  // namespace

void reportingFailure(const std::string& backend, const std::function<void()>& work, Mailbox& mailbox,
                      const Renderer::Trouble& trouble, const std::stop_token& stop,
                      const std::function<void()>& givenUp) {
  try {
    work();
  } catch (const std::exception& error) {
    if (stop.stop_requested()) return;
    givenUp();
    mailbox.post([&trouble, backend, message = plainMessage(error)] { trouble(backend, message, true); },
                 stop);
  }
}

Renderer::Renderer(const Palette& palette, Crews& crews, Mailbox& mailbox, Trouble trouble)
    : crews_(crews),
      mailbox_(mailbox),
      trouble_(std::move(trouble)),
      canvas_(palette),
      secondsPerStep_(guessedSecondsPerStep({})) {}

void Renderer::show(const Target& target) {
  const bool starts = !target_ || !sameField(target.scene, target_->scene) ||
                      target.backend != target_->backend || target.cycleExit != target_->cycleExit ||
                      (target_->panning && !target.panning);
  if (!target_ || target.scene.palette != target_->scene.palette ||
      target.scene.lighting != target_->scene.lighting) {
    canvas_.setLook(target.scene.palette, target.scene.lighting);
    // An old picture that is about to go keeps its colours, since the new exposure need not suit it.
    if (!starts) shown();
  }
  if (starts) start(target);
  target_ = target;
}

void Renderer::pause() {
  if (std::exchange(target_, {})) previews_.cancel();
}

void Renderer::focusOn(std::optional<Point> point) {
  const std::lock_guard lock(mutex_);
  focus_ = point;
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
    if (target_ && (target.backend != target_->backend || target.scene.formula != target_->scene.formula)) {
      gpuSecondsPerStep_ = HUGE_VAL;
    }
    if (target_ && target.backend != target_->backend) status_.report.reset();
  }
  previews_.submit([this, target, pass](const std::stop_token& stop) {
    const Request request{target, pass, stop};
    guarded(request, "cpu", [&] {
      const bool sharp = preview(request);
      const bool onCpu = startsOnCpu(target.backend);
      if (!onCpu && !target.panning) {
        device_.submit([this, request](const std::stop_token&) { complete(request); });
        if (!sharp) rest(patienceWithDevice, stop);
      }
      if (!sharp) refine(request);
      if (target.panning) {
        if (!sharp) fill(request, request.at(Quality::Draft), canvas_.missing(target.scene, Quality::Draft));
      } else if (onCpu) {
        complete(request);
      } else if (!sharp) {
        sweep(request, request.at(Quality::Draft), "cpu");
      }
    });
  });
}

void Renderer::guarded(const Request& request, const std::string& backend,
                       const std::function<void()>& work) {
  reportingFailure(backend, work, mailbox_, trouble_, request.stop,
                   [&] { note(request.pass, [](RenderStatus& status) { status.finished = true; }); });
}

double Renderer::previewSeconds(const Scene& scene, std::int64_t pixels) const {
  return stepsOf(scene, pixels) * secondsPerStep_;
}

double Renderer::fullSeconds(const Scene& scene, std::int64_t pixels) const {
  return stepsOf(scene, pixels) * std::min<double>(secondsPerStep_, gpuSecondsPerStep_);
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
    fill(request, request.at(Quality::Draft), blurred, previewGrace);
    return true;
  }

  const std::vector<Rect> empty = canvas_.missing(scene, Quality::Coarse);
  const int divisor = divisorFor(previewSeconds(scene, pixelsIn(empty)), scene.size.pixels());
  fill(request, request.at(Quality::Coarse, divisor), empty, previewGrace);
  if (!reuses || seconds > slowPicture) return false;
  fill(request, request.at(Quality::Draft), blurred);
  return true;
}

void Renderer::refine(const Request& request) {
  const Scene& scene = request.target.scene;
  for (int divisor = coarsestDivisor; divisor > 1; divisor /= refinement) {
    const Pass pass = request.at(Quality::Coarse, divisor);
    const double seconds = previewSeconds(scene, pass.frame().size.pixels());
    const double full = fullSeconds(scene, scene.size.pixels());
    if (full < slowPicture || seconds > full / refinement) return;
    std::vector<Rect> tiles = canvas_.coarserThan(pass, tilesOf(pass.frame().size, seconds));
    while (!tiles.empty() && status().reached < Quality::Full) {
      if (seconds > slowPicture) awaitTurn(request);
      const Rect tile = nextTile(pass, tiles);
      const RenderReport report = renderTile(pass, tile, crews_.cpu(scene.precision), canvas_,
                                             request.target.cycleExit, {.stop = request.stop});
      learn(scene, tile.pixels(), report.seconds.total);
      reach(pass, tile.pixels());
    }
  }
}

Rect Renderer::nextTile(const Pass& pass, std::vector<Rect>& tiles) const {
  const std::lock_guard lock(mutex_);
  return takeNearest(tiles, Projection(pass.window(), pass.frame())(focus_.value_or(pass.window().centre())));
}

void Renderer::awaitTurn(const Request& request) const {
  while (givingWay_) rest(5ms, request.stop);
}

void Renderer::learn(const Scene& scene, std::int64_t pixels, double seconds) {
  secondsPerStep_ = std::sqrt(secondsPerStep_ * seconds / stepsOf(scene, pixels));
}

void Renderer::fill(const Request& request, const Pass& pass, const std::vector<Rect>& parts, double grace) {
  const Scene& scene = request.target.scene;
  const bool everything = pixelsIn(parts) == scene.size.pixels();
  const Stopwatch watch;
  std::stop_source overdue;
  RenderOptions options{.stop = grace > 0 ? overdue.get_token() : request.stop};
  options.progress = [&](double done) {
    if (!request.stop.stop_requested() || watch.seconds() < grace || done == 1) return;
    // So that the next one is small enough to finish.
    if (overdue.request_stop() && everything && grace > 0) {
      learn(scene, pass.frame().size.pixels(), watch.seconds() / std::max(done, 0.1));
    }
  };
  std::vector<Patch> patches =
      renderParts(pass, parts, crews_.cpu(scene.precision), canvas_, request.target.cycleExit, options);
  std::int64_t pixels = 0;
  for (const Patch& patch : patches) pixels += patch.area.pixels();
  // Strips are too thin to say what a picture costs.
  if (everything) learn(scene, pixels, watch.seconds());
  canvas_.finish(pass, std::move(patches), everything, options.stop);
  reach(pass, pixels);
}

void Renderer::complete(const Request& request) {
  const Target& target = request.target;
  guarded(request, target.backend, [&] {
    sweep(request, request.at(Quality::Full), target.backend);
    if (target.scene.samples > 1) {
      rest(pauseBeforeSmoothing, request.stop);
      Pass smooth = request.at(Quality::Smooth);
      smooth.samples = target.scene.samples;
      sweep(request, smooth, target.backend);
    }
    note(request.pass, [](RenderStatus& status) { status.finished = true; });
    mailbox_.wake();
  });
}

void Renderer::sweep(const Request& request, const Pass& pass, const std::string& backend) {
  if (request.stop.stop_requested()) throw interruption();
  const auto overtaken = [&] { return status().reached > pass.quality; };
  if (overtaken()) return;
  const Scene& scene = request.target.scene;
  const std::int64_t samples = scene.size.pixels() * pass.samples * pass.samples;
  const auto shareOf = [&](const Rect& area) {
    return static_cast<double>(area.pixels()) / static_cast<double>(scene.size.pixels());
  };
  double before = 0;
  double share = 1;
  RenderOptions options{.stop = request.stop};
  options.progress = [&, watch = Stopwatch()](double done) {
    if (pass.quality < Quality::Full) return;
    note(pass, [&](RenderStatus& status) {
      status.progress = before + share * done;
      status.building = false;
      if (pass.quality != Quality::Full || watch.seconds() < slowPicture) return;
      status.misSoFar = status.progress * mis(samples, scene.iterations, watch.seconds());
    });
  };
  options.building = [&] { note(pass, [](RenderStatus& status) { status.building = true; }); };
  options.warn = [&](const std::string& message) {
    mailbox_.post([this, backend, message] { trouble_(backend, message, false); });
  };

  const Crew crew = crews_.get(backend, scene.precision);
  const std::vector<Rect> tiles =
      tilesOf(scene.size,
              pass.quality < Quality::Full ? previewSeconds(scene, samples) : fullSeconds(scene, samples));
  RenderReport report;
  if (tiles.size() == 1) {
    report = renderWhole(pass, crew, canvas_, request.target.cycleExit, options, [this] { shown(); });
  } else {
    // What already looks sharp can wait.
    std::vector<Rect> blurred = canvas_.coarserThan(pass, tiles);
    std::vector<Rect> sharp = tiles;
    std::erase_if(sharp, [&](const Rect& tile) { return std::ranges::count(blurred, tile) > 0; });
    for (; !blurred.empty() || !sharp.empty(); before += share) {
      awaitTurn(request);
      if (overtaken()) return;
      const Rect tile = nextTile(pass, blurred.empty() ? sharp : blurred);
      share = shareOf(tile);
      options.rendersAfter = std::max(0.0, (1 - before) / share - 1);
      const RenderReport part = renderTile(pass, tile, crew, canvas_, request.target.cycleExit, options);
      report.add(part);
      report.seconds.total += part.seconds.total;
      shown();
    }
    report.mis = mis(samples, scene.iterations, report.seconds.compute);
    canvas_.finish(pass, {}, true, request.stop);
  }
  if (pass.quality == Quality::Full) {
    const bool onGpu = !report.contributions.empty() && report.contributions.front().device.isGpu();
    note(pass, [&](RenderStatus& status) {
      status.report = report;
      gpuSecondsPerStep_ = onGpu ? report.seconds.compute / stepsOf(scene, samples) : HUGE_VAL;
    });
  }
  reach(pass, samples);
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
