#include "app/explorer/model/volume_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explorer/model/tiling.hpp"
#include "app/explorer/model/wording.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov::explorer {
namespace {

/// A moving picture is sized to take this long, which leaves a software OpenGL time to draw 15 a second.
constexpr double flightFrameSeconds = 0.04;
/// One that has taken this long was misjudged, and starts again smaller.
constexpr double overdueSeconds = 4 * flightFrameSeconds;
/// The smallest cannot, and is given this long even if the camera has moved on.
constexpr double longestFrameSeconds = 1;
/// Said to follow each frame, so that `auto` finds a GPU worth its while.
constexpr double framesOfFlight = 100;
constexpr double fewestRays = 32 * 18;
/// With fewer than these, glass gives up half its steps for more rays. It keeps its shape, as a solid would
/// not.
constexpr double ampleRays = 240 * 135;
/// Sizes come in steps, since a picture whose size changed with every frame would shimmer.
constexpr double sizesPerOctave = 4;
/// Each picture at rest has this many times the rays along a side of the last.
constexpr int sharpening = 3;
/// A picture has to be this much finer, or a device this much faster, to be worth changing to.
constexpr double worthwhile = 1.4;
/// On a slow core or two.
constexpr double guessedPace = 2e-11;

/// What a picture's time is roughly proportional to, whatever the camera.
double workOf(const Scene& scene) {
  return static_cast<double>(scene.fieldSize().pixels()) * scene.volume.steps *
         (static_cast<double>(scene.iterations) + stepsPerPixel) *
         static_cast<double>(1 + scene.formula.size());
}

/// One ray to a pixel that spans `divisor` of the window's.
Scene coarseVolume(Scene scene, double divisor) {
  const auto side = [&](int pixels) { return std::max(1, static_cast<int>(std::lround(pixels / divisor))); };
  scene.size = {side(scene.size.width), side(scene.size.height)};
  scene.setSamples(1);
  return scene;
}

/// The processor has twice the rays in f32, which a coarse picture of a shallow logistic volume bears.
Scene hurried(const Scene& scene) {
  constexpr std::int64_t mostIterations = 2000;
  constexpr Size finest{4096, 4096};
  Scene trial = scene;
  trial.precision = Precision::F32;
  trial.size = finest;
  if (!scene.formula.empty() || scene.iterations > mostIterations || !resolves(trial)) return scene;
  trial.size = scene.size;
  return trial;
}

bool sameKernel(const Target& first, const Target& second) {
  const auto parts = [](const Target& target) {
    const Scene& scene = target.scene;
    return std::tie(target.backend, scene.pattern, scene.forcing, scene.formula, scene.axes.a, scene.axes.b,
                    scene.show, scene.precision);
  };
  return parts(first) == parts(second);
}

}  // namespace

VolumeRenderer::VolumeRenderer(Crews& crews, Mailbox& mailbox, Renderer::Trouble trouble)
    : crews_(crews),
      mailbox_(mailbox),
      trouble_(std::move(trouble)),
      encoder_(defaultPalette()),
      cpuPace_(guessedPace) {}

void VolumeRenderer::show(const Target& wanted) {
  Target target = wanted;
  target.scene.survey = {};
  if (target_ && target.scene == target_->scene && target.backend == target_->backend &&
      target.cycleExit == target_->cycleExit) {
    return;
  }
  const std::lock_guard lock(mutex_);
  status_ = {.report = status_.report, .samplesComputed = status_.samplesComputed};
  if (!target_ || !sameKernel(target, *target_)) {
    devicePace_.reset();
    status_.report.reset();
  }
  target_ = target;
  // Where the device is the processor itself, it can only seem faster.
  const bool onDevice = devicePace_ && *devicePace_ * worthwhile < cpuPace_ && driven_;
  previews_.submit([this, target, number = ++request_, onDevice](const std::stop_token& stop) {
    const Request request{target, number, stop};
    guarded(request, "cpu", [&] {
      const double divisor = onDevice ? 0 : preview(request, false);
      const auto complete = [this, request, onDevice, divisor](const std::stop_token&) {
        guarded(request, request.target.backend,
                [&] { refine(request, onDevice ? preview(request, true) : divisor); });
      };
      startsOnCpu(target.backend) ? complete(stop) : device_.submit(complete);
    });
  });
}

void VolumeRenderer::clear() {
  if (!std::exchange(target_, {})) return;
  previews_.cancel();
  const std::lock_guard lock(mutex_);
  shownRequest_ = ++request_;
  pieces_.clear();
  status_ = {.samplesComputed = status_.samplesComputed};
}

void VolumeRenderer::focusOn(std::optional<Point> point) {
  const std::lock_guard lock(mutex_);
  focus_ = point;
}

std::vector<Placement> VolumeRenderer::placements(Size window) const {
  const std::lock_guard lock(mutex_);
  std::vector<Placement> placed;
  for (const auto& [image, area, whole] : pieces_) {
    const double left = 1.0 * area.left * window.width / whole.width;
    const double top = 1.0 * area.top * window.height / whole.height;
    const double right = 1.0 * (area.left + area.width) * window.width / whole.width;
    const double bottom = 1.0 * (area.top + area.height) * window.height / whole.height;
    placed.push_back({image, {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}}});
  }
  return placed;
}

RenderStatus VolumeRenderer::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void VolumeRenderer::guarded(const Request& request, const std::string& backend,
                             const std::function<void()>& work) {
  reportingFailure(backend, work, mailbox_, trouble_, request.stop,
                   [&] { note(request, [](RenderStatus& status) { status.finished = true; }); });
}

double VolumeRenderer::preview(const Request& request, bool onDevice) {
  Scene full = coarseVolume(request.target.scene, 1);
  const double rays =
      static_cast<double>(full.size.pixels()) * flightFrameSeconds / secondsFor(full, onDevice);
  if (rays < ampleRays && full.volume.look == Look::Glass) full.volume.steps = divideUp(full.volume.steps, 2);
  const double coarsest = std::max(1.0, std::sqrt(static_cast<double>(full.size.pixels()) / fewestRays));
  for (double least = 1;;) {
    const double octaves = std::log2(secondsFor(full, onDevice) / flightFrameSeconds) / 2;
    const double divisor =
        std::clamp(std::exp2(std::round(octaves * sizesPerOctave) / sizesPerOctave), least, coarsest);
    Scene scene = coarseVolume(full, divisor);
    if (!onDevice && divisor > worthwhile) scene = hurried(scene);

    const Crew crew = crews_.get(onDevice ? request.target.backend : "cpu", scene.precision);
    const Stopwatch watch;
    std::stop_source overdue;
    RenderOptions options{.stop = overdue.get_token(), .rendersAfter = framesOfFlight};
    options.progress = [&](double done) {
      const bool late = divisor < coarsest
                            ? watch.seconds() > overdueSeconds
                            : watch.seconds() > longestFrameSeconds && request.stop.stop_requested();
      if (late && done < 1 && overdue.request_stop())
        learn(scene, onDevice, watch.seconds() / std::max(done, 0.01));
    };
    try {
      const RenderedField rendered = renderField(makeJob(scene, request.target.cycleExit), crew, options);
      const Piece piece = pieceOf(rendered.field, scene, {0, 0, scene.size.width, scene.size.height});
      learn(scene, onDevice, watch.seconds());
      const std::lock_guard lock(mutex_);
      status_.samplesComputed += scene.size.pixels();
      if (request.number >= shownRequest_) {
        shownRequest_ = request.number;
        pieces_ = {piece};
        status_.nothingInSight = rendered.report.rays.hits == 0;
      }
      if (request.number == request_) status_.reached = Quality::Coarse;
    } catch (const Error&) {
      if (!overdue.stop_requested() || request.stop.stop_requested()) throw;
      least = std::min(coarsest, divisor * worthwhile);
      continue;
    }
    mailbox_.wake();
    return divisor;
  }
}

void VolumeRenderer::refine(const Request& request, double shownDivisor) {
  using namespace std::chrono_literals;
  // A hand that is still moving has its next picture asked for within this.
  rest(30ms, request.stop);
  const Scene& scene = request.target.scene;
  const Scene full = coarseVolume(scene, 1);
  int divisor = 1;
  while (divisor * sharpening * worthwhile < shownDivisor) divisor *= sharpening;
  for (; divisor > 1; divisor /= sharpening) sweep(request, coarseVolume(scene, divisor), Quality::Coarse);
  sweep(request, full, Quality::Full);
  if (scene.samples > 1) sweep(request, scene, Quality::Smooth);
  note(request, [](RenderStatus& status) { status.finished = true; });
  mailbox_.wake();
}

void VolumeRenderer::sweep(const Request& request, const Scene& scene, Quality quality) {
  const Target& target = request.target;
  const Crew crew = crews_.get(target.backend, scene.precision);
  const Job job = makeJob(scene, target.cycleExit);
  double before = 0;
  double share = 1;
  RenderOptions options{.stop = request.stop};
  options.progress = [&](double done) {
    note(request, [&](RenderStatus& status) {
      status.progress = quality < Quality::Full ? 0 : before + share * done;
      status.building = false;
    });
  };
  options.building = [&] { note(request, [](RenderStatus& status) { status.building = true; }); };
  options.warn = [&](const std::string& message) {
    mailbox_.post([this, backend = target.backend, message] { trouble_(backend, message, false); });
  };

  RenderReport report;
  std::vector<Piece> fresh;
  const double scale = 1.0 * scene.size.width / target.scene.size.width;
  for (std::vector<Rect> tiles = tilesOf(scene.size, secondsFor(scene, true)); !tiles.empty();
       before += share) {
    std::unique_lock lock(mutex_);
    const Point focus = focus_.value_or(Frame{{}, target.scene.size}.centre());
    lock.unlock();
    const Rect tile = takeNearest(tiles, {focus.x * scale, focus.y * scale});
    share = static_cast<double>(tile.pixels()) / static_cast<double>(scene.size.pixels());
    const int samples = scene.samples;
    options.region = {tile.left * samples, tile.top * samples, tile.width * samples, tile.height * samples};
    options.rendersAfter = static_cast<double>(tiles.size());
    const RenderedField rendered = renderField(job, crew, options);
    report.add(rendered.report);
    report.seconds.total += rendered.report.seconds.total;
    fresh.push_back(pieceOf(rendered.field, scene, tile));

    lock.lock();
    if (request.number != request_) throw interruption();
    pieces_.push_back(fresh.back());
    if (tiles.empty()) pieces_ = fresh;
    status_.samplesComputed += options.region->pixels();
    lock.unlock();
    mailbox_.wake();
  }
  report.mis = mis(report.orbits(), scene.iterations, report.seconds.compute);
  note(request, [&](RenderStatus& status) {
    devicePace_ =
        std::max(report.seconds.compute, report.seconds.total - report.seconds.prepare) / workOf(scene);
    driven_ = !report.contributions.empty() && report.contributions.front().device.backend != "cpu";
    status.reached = quality;
    status.progress = 0;
    status.nothingInSight = report.rays.hits == 0;
    if (quality <= Quality::Full) status.report = report;
  });
}

VolumeRenderer::Piece VolumeRenderer::pieceOf(const Field& field, const Scene& scene,
                                              const Rect& area) const {
  return {std::make_shared<Image>(encoder_.colour(field, scene.samples, PixelFormat::Rgba8)), area,
          scene.size};
}

double VolumeRenderer::secondsFor(const Scene& scene, bool onDevice) const {
  const std::lock_guard lock(mutex_);
  return workOf(scene) * (onDevice ? devicePace_.value_or(cpuPace_) : cpuPace_);
}

void VolumeRenderer::learn(const Scene& scene, bool onDevice, double seconds) {
  const std::lock_guard lock(mutex_);
  if (onDevice && !devicePace_) return;
  double& pace = onDevice ? *devicePace_ : cpuPace_;
  pace = std::sqrt(pace * seconds / workOf(scene));
}

void VolumeRenderer::note(const Request& request, const std::function<void(RenderStatus&)>& change) {
  const std::lock_guard lock(mutex_);
  if (request.number == request_) change(status_);
}

}  // namespace lyapunov::explorer
