#include "app/explorer/model/pass.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "engine/base/stopwatch.hpp"

namespace lyapunov::explorer {
namespace {

/// A pass that is over sooner than this would show its bands as a flicker.
constexpr double secondsBeforeBands = 0.15;

Job jobOf(const Pass& pass, bool cycleExit) {
  Scene scene = *pass.scene;
  scene.view = pass.frame().view;
  scene.size = pass.frame().size;
  scene.samples = pass.samples;
  return makeJob(scene, cycleExit);
}

/// The pixels of the pass's frame that a part of its window touches.
Rect areaUnder(const Pass& pass, const Rect& part) {
  if (pass.divisor == 1) return part;
  const std::array<Point, 4> corners = cornersOf(part, pass.window(), pass.frame());
  const auto left = static_cast<int>(std::floor(corners[0].x));
  const auto top = static_cast<int>(std::floor(corners[0].y));
  return overlap(pass.frame().bounds(), {left, top, static_cast<int>(std::ceil(corners[2].x)) - left,
                                         static_cast<int>(std::ceil(corners[2].y)) - top});
}

class PatchSink final : public Sink {
 public:
  PatchSink(const Pass& pass, Canvas& canvas, std::stop_token stop, const std::function<void()>& shown)
      : pass_(pass), canvas_(canvas), stop_(std::move(stop)), shown_(shown) {}

  Commit take(const Band& band) override {
    const int samples = pass_.samples;
    const Rect area{0, band.area.top / samples, band.area.width / samples, band.area.height / samples};
    auto field = std::make_shared<Field>(Field{band.area.size(),
                                               {band.exponents.begin(), band.exponents.end()},
                                               {band.rim.begin(), band.rim.end()}});
    return [this, patch = canvas_.painted({pass_, area, area, std::move(field)})] {
      held_.push_back(patch);
      if (pass_.quality == Quality::Draft || watch_.seconds() < secondsBeforeBands) return;
      canvas_.add(std::exchange(held_, {}), stop_);
      shown_();
    };
  }

  void finish() { canvas_.finish(pass_, std::move(held_), true, stop_); }

 private:
  const Pass& pass_;
  Canvas& canvas_;
  std::stop_token stop_;
  const std::function<void()>& shown_;
  Stopwatch watch_;
  std::vector<Patch> held_;
};

}  // namespace

std::vector<Patch> renderParts(const Pass& pass, std::span<const Rect> parts, const Crew& crew,
                               const Canvas& canvas, bool cycleExit, const RenderOptions& options) {
  const Job job = jobOf(pass, cycleExit);
  std::vector<Patch> patches;
  for (const Rect& part : parts) {
    const Rect area = areaUnder(pass, part);
    if (area.pixels() == 0) continue;
    RenderOptions ofPart = options;
    ofPart.region = area;
    auto field = std::make_shared<Field>(renderField(job, crew, ofPart).field);
    patches.push_back(canvas.painted({pass, area, part, std::move(field)}));
  }
  return patches;
}

RenderReport renderTile(const Pass& pass, const Rect& tile, const Crew& crew, Canvas& canvas, bool cycleExit,
                        RenderOptions options) {
  const int samples = pass.samples;
  options.region = {tile.left * samples, tile.top * samples, tile.width * samples, tile.height * samples};
  RenderedField rendered = renderField(jobOf(pass, cycleExit), crew, options);
  const Rect cover = pass.divisor == 1 ? tile : Rect{};
  canvas.add({canvas.painted({pass, tile, cover, std::make_shared<Field>(std::move(rendered.field))})},
             options.stop);
  return rendered.report;
}

RenderReport renderWhole(const Pass& pass, const Crew& crew, Canvas& canvas, bool cycleExit,
                         const RenderOptions& options, const std::function<void()>& shown) {
  PatchSink sink(pass, canvas, options.stop, shown);
  const std::array<Sink*, 1> sinks{&sink};
  RenderReport report = render(jobOf(pass, cycleExit), crew, sinks, options);
  sink.finish();
  return report;
}

}  // namespace lyapunov::explorer
