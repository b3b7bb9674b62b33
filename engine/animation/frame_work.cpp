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
#include "engine/render/picture.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

/// Large frames get fewer lanes, to stay within about 2 GB. A pixel takes about ten bytes on its way to a
/// PNG.
constexpr std::int64_t mostSamplesInLanes = 200'000'000;
/// With `samples` at auto, a pixel takes the memory of this many.
constexpr int samplesPerAdaptivePixel = 12;
/// A lane waits for a GPU or a disk for up to about a fifth of its time.
constexpr int threadsPerSpareLane = 4;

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

  const Colourer colourer = colours.of(scene.palette);
  Outputs outputs(stills, scene, film.stillOptions, colourer);
  std::vector<Sink*> sinks{&outputs};
  std::optional<ImageSink> pixels;
  if (film.hasVideo()) sinks.push_back(&pixels.emplace(scene, colourer));
  RenderReport report;
  if (outputs.needRender() || pixels || stills.empty()) {
    report = renderPicture(scene, makeJob(scene, film.cycleExit), crew, sinks, options);
  }
  const Stopwatch finishing;
  queue.add(outputs.takeFiles(options.stop));
  report.seconds.write += finishing.seconds();
  const std::int64_t samples =
      scene.autoSamples || isVolume(scene) ? report.orbits() : scene.fieldSize().pixels();
  return {pixels ? Parts{owning(pixels->takeImage().bytes)} : Parts{}, std::move(report),
          static_cast<double>(samples) * static_cast<double>(scene.iterations)};
}

int frameLanes(const Scene& scene, const Crew& crew) {
  const std::int64_t samples = scene.fieldSize().pixels() * (scene.autoSamples ? samplesPerAdaptivePixel : 1);
  const int threads = usableThreads(crew.threads);
  const bool waits =
      std::ranges::any_of(crew.devices, [](const auto& device) { return device->info().isGpu(); });
  int spare = waits ? divideUp(threads, threadsPerSpareLane) : threads / threadsPerSpareLane;
  if (threads < availableThreads()) spare = 0;  // They would take cores that the user kept back.
  return static_cast<int>(std::clamp<std::int64_t>(mostSamplesInLanes / samples, 1, threads + spare));
}

}  // namespace

LaneWork frameWork(const Film& film, const Crew& crew) {
  const Scene first = film.animation.sceneAt(film.range().first);
  const auto queue = std::make_shared<PublishingQueue>();
  return {.threads = usableThreads(crew.threads),
          .lanes = frameLanes(first, crew),
          .perform =
              [&film, crew, queue, colours = FilmColours(first.palette)](const Stretch& stretch,
                                                                         const RenderOptions& options) {
                return makeFrame(film, film.range().first + stretch.first, colours, *queue, crew, options);
              },
          .finish = [queue] { queue->finish(); }};
}

}  // namespace lyapunov
