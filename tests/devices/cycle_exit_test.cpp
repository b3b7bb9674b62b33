// Skipped work leaves the field as it was, so these count the steps that are taken.
#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {
namespace {

/// The job's one pixel, with the tables of `later` from about step `steps` on.
float exponentWithSwap(Device& device, const Job& job, const Job& later, double steps) {
  const Rect pixel{0, 0, 1, 1};
  const auto worker = device.borrowWorker();
  worker->prepare(programFor(job, Form::Fast));
  Launch launch = planLaunch(job);
  launch.width = launch.height = 1;
  for (const Job* source : {&job, &later}) {
    const Tables tables(*source, pixel);
    const Form form = tables.firstForm(pixel);
    worker->start({1, 1}, tables.rows(form, pixel), tables.columns(form, pixel));
    advanceSlice(launch, form, source == &job ? steps : job.iterations);
    if (sliceSteps(launch) > 0) worker->advance(launch);
  }
  float exponent = 0;
  worker->read(&exponent, 1);
  return exponent;
}

/// Its orbit settles on the fixed point, whose slope is 2 - r.
Job stableJob(double rate, int warmup, int iterations, bool cycleExit) {
  Scene scene = pixelAt("AB", rate, rate);
  scene.warmup = warmup;
  scene.iterations = iterations;
  return makeJob(scene, cycleExit);
}

}  // namespace

TEST_CASE("with cycle exit a stable orbit takes no step after its first few thousand") {
  const bool cycleExit = GENERATE(true, false);
  onEachDevice(Precision::F64, [&](const auto& device) {
    const float exponent = exponentWithSwap(*device, stableJob(2.5, 600, 60'000, cycleExit),
                                            stableJob(2.75, 600, 60'000, cycleExit), 6000);
    CAPTURE(cycleExit, exponent);
    CHECK((std::abs(exponent + 1) < 1e-6) == cycleExit);
  });
}

TEST_CASE("with cycle exit a stable orbit's warmup and sum take fewer than 65,535 laps") {
  // Lavapipe counts a kernel's loop trips, and ends it after so many.
  const auto lavapipe = std::ranges::find_if(allDevices(), [](const auto& device) {
    return device->info().backend == "vulkan" && device->info().name.starts_with("llvmpipe");
  });
  if (lavapipe == allDevices().end()) return skip("lavapipe is not installed");
  const auto finishes = [&](bool cycleExit) {
    const Job job = stableJob(2.5, 12'000'000, 24'000'000, cycleExit);
    return std::abs(exponentWithSwap(**lavapipe, job, job, 1e9) + 1) < 1e-6;
  };
  if (finishes(false)) return skip("this lavapipe has no limit on loops");
  CHECK(finishes(true));
}

}  // namespace lyapunov::test
