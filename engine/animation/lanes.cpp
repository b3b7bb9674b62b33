#include "engine/animation/lanes.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"

namespace lyapunov {
namespace {

/// Long enough to repay a render's setting up, and short enough to show progress.
constexpr double stretchSeconds = 0.25;

double processorTime() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

LaneReport runLane(const LaneWork& work, WorkSource& source) {
  LaneReport report;
  for (int wish = 1; const std::optional<Stretch> stretch = source.claim(wish);) {
    double credited = 0;
    RenderOptions options = source.options();
    options.rendersAfter = stretch->leftPerLane / stretch->count;
    options.progress = [&, advance = options.progress](double done) {
      if (advance) advance((done - std::exchange(credited, done)) * stretch->count);
    };
    const Stopwatch watch;
    StretchOutcome outcome = work.perform(*stretch, options);
    const double secondsPerUnit = watch.seconds() / stretch->count;
    options.progress(1);
    source.deliver(*stretch, std::move(outcome.parts));
    if (!outcome.report) continue;

    report.add({.work = std::move(*outcome.report), .rendered = stretch->count, .steps = outcome.steps});
    wish = static_cast<int>(std::clamp<double>(stretchSeconds / secondsPerUnit, 1, work.longestStretch));
  }
  return report;
}

}  // namespace

void LaneReport::add(const LaneReport& other) {
  work.add(other.work);
  rendered += other.rendered;
  steps += other.steps;
  lanes += other.lanes;
  threads += other.threads;
  processorSeconds += other.processorSeconds;
}

LaneReport runLanes(const LaneWork& work, WorkSource& source) {
  const double start = processorTime();
  LaneReport total{.lanes = work.lanes, .threads = work.threads};
  std::mutex mutex;
  const auto lane = [&] {
    const LaneReport report = runLane(work, source);
    const std::scoped_lock lock(mutex);
    total.add(report);
  };
  withThreads(
      work.threads, [&] { source.guarded(lane); }, work.lanes);
  source.guarded(work.finish);
  total.processorSeconds = processorTime() - start;
  return total;
}

}  // namespace lyapunov
