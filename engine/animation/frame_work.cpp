#include "engine/animation/frame_work.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/files/publishing_queue.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/png.hpp"
#include "engine/render/device.hpp"
#include "engine/scene/look.hpp"

namespace lyapunov {
namespace {

/// Large frames get fewer lanes, to stay within about 2 GB. A pixel takes about ten bytes on its way to a
/// PNG.
constexpr std::int64_t mostSamplesInLanes = 200'000'000;
/// A lane waits for a GPU or a disk for up to about a fifth of its time.
constexpr int threadsPerSpareLane = 4;

class PixelSink final : public Sink {
 public:
  PixelSink(const Scene& scene, Colourer colourer)
      : colourer_(std::move(colourer)),
        samples_(scene.samples),
        rowBytes_(static_cast<std::size_t>(scene.size.width) * bytesPerPixel(PixelFormat::Rgb8)),
        pixels_(rowBytes_ * scene.size.height) {}

  Commit take(const Band& band) override {
    colourer_.colour(band.exponents, band.area.width, samples_, PixelFormat::Rgb8,
                     std::span(pixels_).subspan(band.area.top / samples_ * rowBytes_,
                                                band.area.height / samples_ * rowBytes_),
                     band.rim);
    return {};
  }

  Bytes takePixels() { return std::move(pixels_); }

 private:
  Colourer colourer_;
  int samples_;
  std::size_t rowBytes_;
  Bytes pixels_;
};

/// What a frame yields if all of its stills are there, whole, and of this scene and these options.
std::optional<Parts> keptFrame(const std::vector<std::filesystem::path>& stills, const Scene& scene,
                               const OutputOptions& options, bool needPixels) {
  const auto png = std::ranges::find(stills, std::string_view(".png"), extensionOf);
  if (stills.empty() || (needPixels && png == stills.end()) ||
      !std::ranges::all_of(stills, [&](const auto& path) { return isRenderOf(path, scene, options); })) {
    return std::nullopt;
  }
  return needPixels ? Parts{owning(readPng(*png).bytes)} : Parts{};
}

/// Most films keep one palette, and making it ready takes longer than all else in a tiny frame.
class FilmColours {
 public:
  explicit FilmColours(const Palette& usual) : usual_(usual), colourer_(usual) {}

  Colourer of(const Palette& palette) const { return palette == usual_ ? colourer_ : Colourer(palette); }

 private:
  Palette usual_;
  Colourer colourer_;
};

StretchOutcome makeFrame(const Film& film, int frame, const FilmColours& colours, PublishingQueue& queue,
                         const Crew& crew, const RenderOptions& options) {
  const Scene scene = film.animation.sceneAt(frame);
  const std::vector<std::filesystem::path> stills = film.stillsAt(frame);
  if (std::optional<Parts> kept = keptFrame(stills, scene, film.stillOptions, film.hasVideo()))
    return {.parts = std::move(*kept)};

  const Colourer colourer = colourerOf(scene, colours.of(scene.palette));
  Outputs outputs(stills, scene, film.stillOptions, colourer);
  std::vector<Sink*> sinks{&outputs};
  std::optional<PixelSink> pixels;
  if (film.hasVideo()) sinks.push_back(&pixels.emplace(scene, colourer));
  RenderReport report;
  if (outputs.needRender() || pixels || stills.empty()) {
    report = render(makeJob(scene, film.cycleExit), crew, sinks, options);
  }
  const Stopwatch finishing;
  queue.add(outputs.takeFiles(options.stop));
  report.seconds.write += finishing.seconds();
  return {pixels ? Parts{owning(pixels->takePixels())} : Parts{}, std::move(report),
          static_cast<double>(scene.fieldSize().pixels()) * static_cast<double>(scene.iterations)};
}

int frameLanes(Size field, const Crew& crew) {
  const int threads = usableThreads(crew.threads);
  const bool waits =
      std::ranges::any_of(crew.devices, [](const auto& device) { return device->info().isGpu(); });
  int spare = waits ? divideUp(threads, threadsPerSpareLane) : threads / threadsPerSpareLane;
  if (threads < availableThreads()) spare = 0;  // They would take cores that the user kept back.
  return static_cast<int>(std::clamp<std::int64_t>(mostSamplesInLanes / field.pixels(), 1, threads + spare));
}

}  // namespace

LaneWork frameWork(const Film& film, const Crew& crew) {
  const Scene first = film.animation.sceneAt(film.range().first);
  const auto queue = std::make_shared<PublishingQueue>();
  return {.threads = usableThreads(crew.threads),
          .lanes = frameLanes(first.fieldSize(), crew),
          .perform =
              [&film, crew, queue, colours = FilmColours(first.palette)](const Stretch& stretch,
                                                                         const RenderOptions& options) {
                return makeFrame(film, film.range().first + stretch.first, colours, *queue, crew, options);
              },
          .finish = [queue] { queue->finish(); }};
}

}  // namespace lyapunov
