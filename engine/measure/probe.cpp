#include "engine/measure/probe.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/parallel.hpp"
#include "engine/base/stopwatch.hpp"
#include "engine/render/device.hpp"
#include "engine/render/render.hpp"

namespace lyapunov {
namespace {

constexpr int floorEntries = FLOOR_CHAINS + EXTRA_ENTRIES;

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
  Job probe = job;
  probe.samples = 1;
  if (job.formula) {
    // Its own view is the only one known to suit it, but may have no chaos to show up unfused arithmetic.
    if (fusesFma(*one, job.precision) != fusesFma(*other, job.precision)) return false;
    probe.grid = job.grid.withSize({32, 16});
  } else {
    probe.grid = Grid(chaoticView, {32, 16});
    probe.constants.fill(3.9);
    probe.x0 = 0.3;
  }
  probe.warmup = probeWarmup;
  probe.iterations = probeIterations;
  return renderField(probe, {{one}, 1}).field == renderField(probe, {{other}, 1}).field;
}

FloorGauge::FloorGauge(std::shared_ptr<Device> device, Precision precision, int threads, double seconds)
    : device_(std::move(device)), precision_(precision) {
  const Appetite appetite = device_->appetite();
  const bool ownThreads = appetite.tilesInFlight == 0;
  workers_ = !ownThreads ? 1 : usableThreads(threads);
  const int width = device_->info().isGpu() ? 2048 : 192;
  size_ = {width, roundUp(static_cast<int>(appetite.mostPixels / (ownThreads ? 16 : 1) / width),
                          appetite.blockRows)};
  secondsFor(1);
  const double mostLaps = appetite.mostSliceSteps / FLOOR_STEPS;
  for (double taken = secondsFor(laps_); taken < seconds / 2 && laps_ < mostLaps / 2;
       taken = secondsFor(laps_)) {
    laps_ = static_cast<int>(std::min(laps_ * std::min(seconds / taken, 16.0), mostLaps));
  }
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
      seconds[index] = time ? time->end - time->begin : watch.seconds();
    });
  });
  for (auto& worker : workers) device_->returnWorker(std::move(worker));
  double runsPerSecond = 0;
  for (const double taken : seconds) runsPerSecond += 1 / taken;
  return workers_ / runsPerSecond;
}

double FloorGauge::measure() const {
  return static_cast<double>(size_.pixels()) * workers_ * laps_ * FLOOR_CHAINS * FLOOR_STEPS /
         secondsFor(laps_);
}

double operationsPerIteration(const Job& job) { return 2 - static_cast<double>(job.warmup) / job.iterations; }

}  // namespace lyapunov
