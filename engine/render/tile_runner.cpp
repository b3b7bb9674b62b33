#include "engine/render/tile_runner.hpp"

#include <algorithm>

namespace lyapunov {
namespace {

/// A tile's first slice is sized by other tiles, so it is kept short. Later ones are sized by the tile's own,
/// which is safe: orbits only ever finish.
constexpr double firstSliceSteps = 4096;
/// Pixels are regrouped only between slices, which cost the processor far less than a driver.
constexpr double mostSliceGrowth = 8;
constexpr double mostProcessorSliceGrowth = 3;
/// Starting and finishing a pixel costs about this many steps.
constexpr double pixelOverheadSteps = 32;
/// Beside other devices, a slow GPU's last tile must not keep them waiting, so tiles shrink towards the end:
/// to this many slices' work, or this many pixels, below which a GPU is no quicker.
constexpr std::int64_t lastTileSlices = 4;
constexpr std::int64_t leastSharedPixels = 1 << 14;
/// With cycle exit a few tiles can hold most of the work, so those of many slices stay far below a fair
/// share.
constexpr std::int64_t roomyTilesPerShare = 16;

/// How much slower than the job's usual form a pass can be.
double slowdownOf(Form form, bool retry) { return isUnbounded(form) ? 16 : (retry ? 4 : 1); }

std::int64_t mostSlicedPixels(const Appetite& appetite, const Job& job) {
  const int words = programFor(job, job.system ? Form::UnboundedSystem : Form::Careful).stateWords;
  const double share = std::min(appetite.slicedShare * STEP_STATE_WORDS / words, 1.0);
  return static_cast<std::int64_t>(share * static_cast<double>(appetite.mostPixels));
}

}  // namespace

TileRunner::TileRunner(Device& device, const Job& job, const Tables& tables, PhaseClock& clock,
                       CoveredTime& kernelTime)
    : device_(device),
      job_(job),
      tables_(tables),
      clock_(clock),
      kernelTime_(kernelTime),
      plan_(planLaunch(job)),
      appetite_(device.appetite()),
      mostSlicedPixels_(mostSlicedPixels(appetite_, job)),
      record_(device.recordOf(job)),
      pace_(record_->pace > 0 ? record_->pace.load() : appetite_.firstPace / stepCost(job)) {}

void TileRunner::releaseWorker() {
  if (!worker_) return;
  record_->pace = pace_;
  device_.returnWorker(std::move(worker_));
}

TileWish TileRunner::wish(std::int64_t sharePixels, bool alone) const {
  const double budget = pace_ * appetite_.sliceSeconds;
  const double steps = job_.iterations + pixelOverheadSteps;
  const auto inOneSlice = static_cast<std::int64_t>(budget / steps);
  const auto filling =
      std::min(appetite_.fillPixels, static_cast<std::int64_t>(budget / std::min(steps, firstSliceSteps)));
  const std::int64_t least =
      alone ? filling : std::min(filling, std::max(leastSharedPixels, lastTileSlices * inOneSlice));
  // An unbounded form is slow enough to need slices, however few the iterations.
  const std::int64_t most = job_.iterations > firstSliceSteps || job_.formula || plan_.checksZero != 0
                                ? mostSlicedPixels_
                                : appetite_.mostPixels;
  // Only among many pixels are there enough running orbits to regroup. A driver's tiles share one device.
  const std::int64_t balanced = alone && !onProcessor() ? sharePixels : sharePixels / roomyTilesPerShare;
  const std::int64_t roomy =
      plan_.cycleExit == 0 ? 0 : std::min(static_cast<std::int64_t>(budget / firstSliceSteps), balanced);
  const std::int64_t pixels =
      std::min({std::max({inOneSlice, filling, roomy}), std::max(sharePixels, least), most});
  TileWish wish{std::max<std::int64_t>(pixels, 1), appetite_.blockRows};
  if (onProcessor()) wish.mostColumns = tables_.cachedColumns();
  return wish;
}

void TileRunner::learnPace(double iterations, double seconds) {
  // A short slice has mostly measured the delay of starting it, which on a driver's device includes waiting
  // for other tiles' slices. Believing that would shrink the tiles, and the next measurement with them.
  const double delay = appetite_.sliceSeconds * (appetite_.tilesInFlight > 1 ? 2 : 0.25);
  const double measured = iterations / seconds;
  pace_ = seconds < delay ? std::max(pace_, measured) : measured;
}

std::unique_ptr<Worker> TileRunner::takeWorker() {
  return worker_ ? std::move(worker_)
                 : clock_.time(&PhaseSeconds::prepare, [&] { return device_.borrowWorker(); });
}

Form TileRunner::firstForm(Rect area) const {
  const Form form = tables_.firstForm(area);
  // A map's step is compiled about twice over, and a system's parts once.
  if (isPrinted(form) && operationsIn(job_.formula->code().instructions) / (job_.system ? 2 : 1) >
                             appetite_.mostCompiledOperations) {
    return job_.system ? Form::InterpretedSystem : Form::Interpreted;
  }
  return form;
}

void TileRunner::begin(Worker& worker, Form form, Rect area) {
  clock_.time(&PhaseSeconds::prepare,
              [&] { worker.prepare(programFor(job_, form, appetite_.mostUnrolledOperations)); });
  clock_.time(&PhaseSeconds::upload, [&] {
    const std::tuple wanted(form, area.top, area.height);
    if (!rows_.owner || wanted != rowsFor_) rows_ = tables_.rows(form, area);
    rowsFor_ = wanted;
    worker.start(area.size(), rows_, tables_.columns(form, area));
  });
}

double TileRunner::mostSliceSteps(Form form) const {
  return appetite_.mostSliceSteps /
         (readsCode(form) ? 1 + static_cast<double>(formulaFor(job_, form).code().instructions.size()) / 3
                          : 1);
}

TileRunner::TimedSlice TileRunner::timedSlice(Worker& worker, const Launch& launch) {
  const Stopwatch watch;
  const SliceResult result = clock_.time(&PhaseSeconds::compute, [&] { return worker.advance(launch); });
  const double seconds = std::max(watch.seconds(), 1e-9);
  if (result.kernelTime) kernelTime_.add(*result.kernelTime);
  if (result.kernelTime) kernelSeconds_ = result.kernelTime->end - result.kernelTime->begin;
  return {result.refused, seconds};
}

TileRunner::PassEnd TileRunner::runPass(Worker& worker, Form form, Rect area, bool retry,
                                        const SliceDone& sliceDone) {
  begin(worker, form, area);
  Launch launch = plan_;
  launch.width = area.width;
  launch.height = area.height;
  launch.retry = retry ? 1 : 0;
  const auto pixels = static_cast<double>(area.pixels());
  const bool roomForState = area.pixels() <= mostSlicedPixels_;
  double steps = firstSliceSteps;
  if (roomForState)
    steps = std::min(steps, pace_ / caution_ * appetite_.sliceSeconds / pixels / slowdownOf(form, retry));
  if (steps * 2 >= job_.iterations && job_.iterations <= firstSliceSteps) steps = maxIterations;

  for (bool anyRefused = false;;) {
    advanceSlice(launch, form, std::min(steps, mostSliceSteps(form)));
    const auto [refused, seconds] = timedSlice(worker, launch);
    const auto done = static_cast<double>(sliceSteps(launch));
    if (!retry && launch.firstStep == 0) learnPace(pixels * (done + pixelOverheadSteps), seconds);
    steps = done * std::min(appetite_.sliceSeconds / seconds,
                            onProcessor() ? mostProcessorSliceGrowth : mostSliceGrowth);
    if (!sliceDone(retry ? 0 : area.pixels() * sliceSteps(launch))) return PassEnd::Abandoned;
    anyRefused = anyRefused || refused;
    if (launch.endStep == job_.iterations) return anyRefused ? PassEnd::Refused : PassEnd::Finished;
  }
}

bool TileRunner::run(const Tile& tile, const SliceDone& sliceDone) {
  std::unique_ptr<Worker> worker = takeWorker();
  Form form = firstForm(tile.area);
  PassEnd end = runPass(*worker, form, tile.area, false, sliceDone);
  while (end == PassEnd::Refused) {
    form = formAfter(form);
    end = runPass(*worker, form, tile.area, true, sliceDone);
  }
  worker_ = std::move(worker);
  return end != PassEnd::Abandoned;
}

void TileRunner::read(const Tile& tile) {
  std::unique_ptr<Worker> worker = std::move(worker_);
  clock_.time(&PhaseSeconds::read, [&] { worker->read(tile.exponents(), tile.pitch()); });
  worker_ = std::move(worker);
}

}  // namespace lyapunov
