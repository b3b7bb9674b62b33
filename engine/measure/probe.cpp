#include "engine/measure/probe.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/formula/trace.hpp"
#include "engine/numerics/marching.hpp"
#include "engine/render/device.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {
namespace {

constexpr int floorEntries = FLOOR_CHAINS + EXTRA_ENTRIES;
constexpr std::int64_t softwarePixelsPerCore = 192L * 64;
constexpr Size probeSize{32, 16};

/// The kernel that the job starts with. A formula's own view is the only one known to suit it.
Job ownKernelProbe(Job job) {
  if (job.volume) {
    auto coarse = std::make_shared<Marching>(*job.volume);
    coarse->steps = std::min(coarse->steps, probeVolumeSteps);
    job.volume = std::move(coarse);
    job.picks = nullptr;
    job.grid = job.grid.withSize(probeSize);
    job.samples = 1;
    job.warmup = probeWarmup;
    job.iterations = probeIterations;
    return job;
  }
  job.grid = job.formula ? job.grid.withSize(probeSize) : Grid(chaoticView, probeSize);
  if (!job.formula) {
    for (Blend& rate : job.letters) rate.constant = 3.9 * (1 - rate.a - rate.b);
    job.x0 = 0.3;
  }
  job.samples = 1;
  job.rimmed = false;
  job.warmup = probeWarmup;
  job.iterations = probeIterations;
  return job;
}

/// Chaos in the arithmetic that the job's other views may need: every function that a formula can call, or
/// the logistic map's plain form, which a turned view takes.
Job fixedProbe(const Job& job) {
  Scene scene{.view = chaoticView, .size = probeSize};
  scene.x0 = 0.3;
  scene.precision = job.precision;
  scene.warmup = 0;
  if (job.formula) {
    // Each step doubles a difference at least six times.
    scene.formula = "mod(99*x + 9*sin(r*x + 9) + exp(r*x) + log(x + r)/sqrt(x + 1) + tanh(x) + r*x, 1)";
    scene.iterations = 20;
  } else {
    scene.view.rotation = 1;
    scene.iterations = probeIterations;
  }
  return makeJob(scene);
}

/// Sets a worker up to iterate z * z + addend, from `starts` in each pixel.
std::unique_ptr<Worker> startFloor(Device& device, Precision precision, Size size, double addend,
                                   std::array<double, FLOOR_CHAINS> starts) {
  std::vector<double> rows(SCALARS + static_cast<std::size_t>(roundUp(size.height, STRIP)) * floorEntries);
  rows[0] = addend;
  for (int row = 0; row < roundUp(size.height, STRIP); ++row) {
    for (int chain = 0; chain < FLOOR_CHAINS; ++chain) {
      rows[SCALARS + STRIP_INDEX(row, floorEntries) + chain * STRIP] = starts[chain];
    }
  }
  const std::vector<double> columns(static_cast<std::size_t>(roundUp(size.width, STRIP)) * floorEntries, 1.0);
  std::unique_ptr<Worker> worker = device.borrowWorker();
  worker->prepare({.form = Form::Floor, .precision = precision, .unrolled = true, .period = FLOOR_CHAINS});
  worker->start(size, packTable(rows, precision), packTable(columns, precision));
  return worker;
}

Launch floorLaunch(Size size, int laps, int tail) {
  return {.width = size.width,
          .height = size.height,
          .period = FLOOR_CHAINS,
          .summedLaps = laps,
          .tail = tail,
          .endLap = laps};
}

}  // namespace

bool fusesFma(Device& device, Precision precision) {
  // (1 + e)^2 - (1 + 2e) is e^2, which is lost if the square is rounded first.
  const double small = precision == Precision::F64 ? 0x1p-30 : 0x1p-15;
  auto worker = startFloor(device, precision, {1, 1}, -(1 + 2 * small), {1 + small, 0});
  worker->advance(floorLaunch({1, 1}, 0, 1));
  float result = 0;
  worker->read(&result, 1);
  device.returnWorker(std::move(worker));
  return result == small * small;
}

bool givesSameBits(const std::shared_ptr<Device>& one, const std::shared_ptr<Device>& other, const Job& job) {
  if (job.precision == Precision::F64 && !(one->info().hasF64 && other->info().hasF64)) return false;
  return std::ranges::all_of(std::array{ownKernelProbe(job), fixedProbe(job)}, [&](const Job& probe) {
    return renderField(probe, {{one}, 1}).field == renderField(probe, {{other}, 1}).field;
  });
}

FloorGauge::FloorGauge(std::shared_ptr<Device> device, Precision precision, int threads, double seconds)
    : device_(std::move(device)), precision_(precision), fuses_(fusesFma(*device_, precision)) {
  const Appetite appetite = device_->appetite();
  const bool gpu = device_->info().isGpu();
  const bool ownThreads = appetite.tilesInFlight == 0;
  workers_ = !ownThreads ? 1 : usableThreads(threads);
  // A software driver gets few pixels and many laps, or the time would be that of starting the pixels.
  const std::int64_t pixels = gpu ? appetite.mostPixels
                              : ownThreads
                                  ? appetite.mostPixels / 16
                                  : std::min(appetite.mostPixels, softwarePixelsPerCore * availableThreads());
  const int width = gpu ? 2048 : 192;
  size_ = {width, roundUp(static_cast<int>(pixels / width), appetite.blockRows)};
  // A run that was held up must not end the search.
  const auto quickest = [&] { return std::min(secondsFor(laps_), secondsFor(laps_)); };
  const double mostLaps = appetite.mostSliceSteps / FLOOR_STEPS;
  for (double taken = quickest(); taken < seconds / 2 && laps_ < mostLaps / 2; taken = quickest())
    laps_ = static_cast<int>(std::min(laps_ * std::min(seconds / taken, 16.0), mostLaps));
}

double FloorGauge::secondsFor(int laps) const {
  // Chaotic values, since a chip that is held back by its power runs faster on constant ones.
  std::vector<std::unique_ptr<Worker>> workers(workers_);
  for (auto& worker : workers) worker = startFloor(*device_, precision_, size_, -1.9, {0.1, 0.2});
  std::vector<double> seconds(workers_);
  withThreads(workers_, [&] {
    parallelFor(workers_, [&](int index) {
      const Stopwatch watch;
      const std::optional<Interval> time = workers[index]->advance(floorLaunch(size_, laps, 0)).kernelTime;
      // The device's clock only trims the delay of a launch from the host's, since not every driver has one
      // that works.
      const double waited = watch.seconds();
      const double stamped = time ? time->end - time->begin : 0;
      seconds[index] = stamped > waited / 2 && stamped < waited ? stamped : waited;
    });
  });
  for (auto& worker : workers) device_->returnWorker(std::move(worker));
  double runsPerSecond = 0;
  for (const double taken : seconds) runsPerSecond += 1 / taken;
  return workers_ / runsPerSecond;
}

double FloorGauge::fmasPerStep(const Job& job, bool summed) const {
  // The logistic map needs an fma, and after the warmup a product. Unfused, an fma is two such operations.
  if (!job.formula) return summed ? (fuses_ ? 2 : 1.5) : 1;
  const formula::Code& code = job.formula->code();
  const bool wide = precision_ == Precision::F64;
  const auto [products, sums] =
      arithmeticIn(job.system ? traceOfPart(code, summed ? PART_STEP : PART_WARM_STEP, wide)
                              : traceOfQuickStep(code, summed, wide));
  // A processor may have as many adders again.
  const double all = std::max(products + sums, 1);
  return device_->info().isGpu() ? all / (fuses_ ? 1 : 2) : std::max<double>(products, all / 2);
}

double FloorGauge::floorMis(const Job& job) const {
  const double summed = 1 - static_cast<double>(job.warmup) / job.iterations;
  const double fmas = static_cast<double>(size_.pixels()) * workers_ * laps_ * FLOOR_CHAINS * FLOOR_STEPS;
  return fmas / secondsFor(laps_) / std::lerp(fmasPerStep(job, false), fmasPerStep(job, true), summed) / 1e6;
}

}  // namespace lyapunov
