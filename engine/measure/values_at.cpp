#include "engine/measure/values_at.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/render/tile_runner.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

/// The tables of a batch of points stay in the second cache.
constexpr std::size_t batchTableBytes = 256 << 10;
constexpr std::size_t batchesPerThread = 4;

Device& processorIn(const Crew& crew) {
  for (const auto& device : crew.devices) {
    if (device->appetite().tilesInFlight == 0) return *device;
  }
  throw badSetting("backend", "only the processor gives exponents as doubles")
      .advise("use {}", {{"backend", "cpu"}});
}

void requireFinite(const Scene& scene, std::span<const Rates> points) {
  const double most = scene.precision == Precision::F64 ? std::numeric_limits<double>::max()
                                                        : std::numeric_limits<float>::max();
  for (const Rates& point : points) {
    if (std::abs(point.a) <= most && std::abs(point.b) <= most) continue;
    const bool first = !(std::abs(point.a) <= most);
    const NumberName& axis = first ? scene.axes.a : scene.axes.b;
    throw badSetting(axis.key(), "{}={}, at index {}, is not a finite {} number", axis.text(),
                     first ? point.a : point.b, &point - points.data(), nameOf(scene.precision));
  }
}

std::size_t batchSize(const Job& job, std::size_t points, const Device& processor, int threads) {
  const std::size_t pointBytes = (job.pattern.size() + EXTRA_ENTRIES) * bytesOf(job.precision);
  const auto block = static_cast<std::size_t>(processor.appetite().fillPixels);
  return roundUp(std::min(batchTableBytes / pointBytes, divideUp(points, batchesPerThread * threads)), block);
}

}  // namespace

std::vector<double> valuesAt(Scene scene, std::span<const Rates> points, const Crew& crew,
                             const MeasureOptions& options) {
  Device& processor = processorIn(crew);
  if (const std::optional<NumberName> depth = depthOf(scene)) {
    throw badSetting(depth->key(), "{} has a range, and points give values to only two numbers",
                     depth->text())
        .advise("fix it, as in {}", {fixedAtCentre(scene, *depth)});
  }
  scene.size = {1, 1};
  scene.setSamples(1);
  const Job whole = makeJob(scene, options.cycleExit);
  requireFinite(scene, points);
  if (points.empty()) return {};

  std::vector<double> values(points.size());
  const int threads = usableThreads(crew.threads);
  const std::size_t batch = batchSize(whole, points.size(), processor, threads);
  const double allSteps = static_cast<double>(points.size()) * whole.iterations;
  double steps = 0;
  std::mutex reporting;
  const auto sliceDone = [&](std::int64_t more) {
    const std::scoped_lock lock(reporting);
    steps += static_cast<double>(more);
    if (options.progress) options.progress(steps / allSteps);
    return !options.stop.stop_requested();
  };
  withThreads(threads, [&] {
    parallelFor(static_cast<int>(divideUp(points.size(), batch)), [&](int index) {
      Job job = whole;
      job.points = points.subspan(index * batch, std::min(batch, points.size() - index * batch));
      const Tile tile{{0, 0, job.size().width, 1}};
      const Tables tables(job, tile.area);
      PhaseClock clock;
      CoveredTime kernelTime;
      TileRunner runner(processor, job, tables, clock, kernelTime);
      if (!runner.run(tile, sliceDone)) throw interruption();
      runner.read(std::span(values).subspan(index * batch, job.points.size()));
    });
  });
  // What is infinite in a field is infinite here too.
  std::ranges::replace_if(
      values, [](double value) { return value < -std::numeric_limits<float>::max(); }, -HUGE_VAL);
  return values;
}

}  // namespace lyapunov
