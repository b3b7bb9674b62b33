#include "engine/render/picture.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <numeric>

#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/render/adaptive_samples.hpp"
#include "engine/render/field_sink.hpp"
#include "engine/scene/look.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

/// A strip of this many pixels takes about 120 MB.
constexpr int stripPixels = 1 << 20;
constexpr int bandPixels = 1 << 16;

int rowsWithin(int pixels, int width, int least, int multiple) {
  return roundUp(std::max(pixels / width, least), multiple);
}

class EscapeCounter final : public Sink {
 public:
  Commit take(const Band& band) override {
    int count = 0;  // As wide as an exponent, so that the loop is vectorised.
    for (const float exponent : band.exponents) count += exponent == INFINITY ? 1 : 0;
    count_ += count;
    return {};
  }
  std::int64_t count() const { return count_; }

 private:
  std::atomic<std::int64_t> count_ = 0;
};

/// Hands a finished strip to the sinks. `exponents` may be empty.
void deliverStrip(Rect strip, std::span<const float> light, std::span<const float> exponents,
                  std::span<Sink* const> sinks, int rowMultiple, PhaseSeconds& seconds) {
  const int bandRows = rowsWithin(bandPixels, strip.width, 1, rowMultiple);
  std::vector<std::vector<Sink::Commit>> commits(divideUp(strip.height, bandRows));
  const Stopwatch colouring;
  parallelFor(static_cast<int>(commits.size()), [&](int index) {
    const int top = index * bandRows;
    Band band{.area = {strip.left, strip.top + top, strip.width, std::min(bandRows, strip.height - top)}};
    const std::size_t first = Size{strip.width, top}.pixels();
    band.light = light.subspan(4 * first, 4 * band.area.pixels());
    if (!exponents.empty()) band.exponents = exponents.subspan(first, band.area.pixels());
    for (Sink* sink : sinks) commits[index].push_back(sink->take(band));
  });
  seconds.colour += colouring.seconds();
  const Stopwatch writing;
  for (const std::vector<Sink::Commit>& ofBand : commits) {
    for (const Sink::Commit& commit : ofBand) {
      if (commit) commit();
    }
  }
  seconds.write += writing.seconds();
}

RenderReport renderInStrips(const Scene& scene, const Job& job, const Crew& crew,
                            std::span<Sink* const> sinks, const RenderOptions& options) {
  const Stopwatch watch;
  const Rect region = regionOf(job, options);
  if (region.pixels() == 0) return {};
  const Colourer colourer = colourerOf(scene);
  const bool wantsExponents = std::ranges::any_of(sinks, &Sink::wantsExponents);
  const int multiple = rowMultipleFor(job, sinks);
  const int strips = divideUp(region.height, rowsWithin(stripPixels, region.width, leastAdaptiveRows, 1));
  const int stripRows = roundUp(divideUp(region.height, strips), multiple);

  RenderReport report;
  for (int top = 0; top < region.height; top += stripRows) {
    const Rect strip{region.left, region.top + top, region.width, std::min(stripRows, region.height - top)};
    RenderOptions part = options;
    part.rendersAfter = ((1 + options.rendersAfter) * region.height - top) / strip.height - 1;
    part.progress = [&](double done) {
      if (options.progress) options.progress((top + done * strip.height) / region.height);
    };
    const std::unique_ptr<float[]> light = adaptiveLight(job, colourer, strip, crew, part, report);
    RenderedField centres;
    if (wantsExponents) {
      part.region = strip;
      part.progress = {};
      centres = renderField(job, crew, part);
      report.add(centres.report);
    }
    deliverStrip(strip, std::span(light.get(), 4 * strip.pixels()), centres.field.exponents, sinks, multiple,
                 report.seconds);
  }
  report.seconds.total = watch.seconds();
  report.mis = mis(report.orbits(), job.iterations, report.seconds.compute);
  return report;
}

/// Passes a layer's bands on as rows of the whole field.
class LayerSink final : public Sink {
 public:
  LayerSink(Sink& whole, int top) : whole_(whole), top_(top) {}

  Commit take(const Band& band) override {
    return whole_.take(
        {{band.area.left, top_ + band.area.top, band.area.width, band.area.height}, band.exponents});
  }

 private:
  Sink& whole_;
  int top_;
};

RenderReport renderLayers(Scene scene, bool cycleExit, const Crew& crew, std::span<Sink* const> sinks,
                          const RenderOptions& options) {
  const Stopwatch watch;
  const Size field = scene.fieldSize();
  const Rect region = options.region.value_or(Rect{0, 0, field.width, field.height});
  const int end = region.top + region.height;
  scene.lighting = {};
  RenderReport report;
  for (int top = region.top; top < end;) {
    const int layer = top / scene.size.height;
    const int first = layer * scene.size.height;
    const int rows = std::min(end, first + scene.size.height) - top;
    RenderOptions part = options;
    part.region = Rect{region.left, top - first, region.width, rows};
    part.rendersAfter = ((1 + options.rendersAfter) * region.height - (top - region.top)) / rows - 1;
    part.progress = [&](double done) {
      if (options.progress) options.progress((top - region.top + done * rows) / region.height);
    };
    std::deque<LayerSink> shifted;
    std::vector<Sink*> ofLayer;
    for (Sink* sink : sinks) ofLayer.push_back(&shifted.emplace_back(*sink, first));
    const Scene flat = layerOf(scene, layer, scene.volume.layers);
    report.add(renderPicture(flat, makeJob(flat, cycleExit), crew, ofLayer, part));
    top += rows;
  }
  report.seconds.total = watch.seconds();
  report.mis = mis(report.samples(), scene.iterations, report.seconds.compute);
  return report;
}

}  // namespace

RenderReport renderPicture(const Scene& scene, const Job& job, const Crew& crew, std::span<Sink* const> sinks,
                           const RenderOptions& options) {
  if (scene.volume.layers != 0) return renderLayers(scene, job.cycleExit, crew, sinks, options);
  if (!scene.autoSamples || std::ranges::none_of(sinks, &Sink::wantsColours)) {
    EscapeCounter escapes;
    std::vector<Sink*> all(sinks.begin(), sinks.end());
    all.push_back(&escapes);
    RenderReport report = render(job, crew, all, options);
    report.escaped = escapes.count();
    return report;
  }
  RenderReport report;
  withThreads(usableThreads(crew.threads),
              [&] { report = renderInStrips(scene, job, crew, sinks, options); });
  return report;
}

RenderedField renderVoxels(const Scene& scene, bool cycleExit, const Crew& crew,
                           const RenderOptions& options) {
  validate(scene);
  RenderedField result{.field = {scene.fieldSize(), std::vector<float>(scene.fieldSize().pixels())}};
  FieldSink sink(result.field, 0);
  result.report = renderLayers(scene, cycleExit, crew, std::array<Sink*, 1>{&sink}, options);
  return result;
}

ImageSink::ImageSink(const Scene& scene, const std::optional<Colourer>& unlit, PixelFormat format)
    : colourer_(colourerOf(scene, unlit)), samples_(scene.samples), image_{scene.size, format} {
  requirePixels(scene);
  image_.bytes.resize(scene.size.pixels() * bytesPerPixel(image_.format));
}

Sink::Commit ImageSink::take(const Band& band) {
  const std::size_t rowBytes = image_.bytes.size() / image_.size.height;
  colourer_.colour(band, samples_, image_.format,
                   std::span(image_.bytes)
                       .subspan(band.area.top / samples_ * rowBytes, band.area.height / samples_ * rowBytes));
  return {};
}

}  // namespace lyapunov
