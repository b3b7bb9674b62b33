#include "engine/numerics/launch.hpp"

#include <random>
#include <utility>

#include "tests/support/catch.hpp"

namespace lyapunov::test {

TEST_CASE("slices add up to the iterations, make progress and keep near the steps asked for") {
  std::mt19937 random(5);
  for (int trial = 0; trial < 2000; ++trial) {
    Scene scene{.pattern = std::string(1 + random() % (trial % 2 == 0 ? 70 : maxPatternLength), 'A'),
                .x0 = 0.3};
    scene.iterations = static_cast<std::int64_t>(1 + random() % 100'000);
    scene.warmup = static_cast<std::int64_t>(random() % scene.iterations);
    scene.precision = trial % 3 == 0 ? Precision::F32 : Precision::F64;
    Launch launch = planLaunch(makeJob(scene));
    REQUIRE(launch.head + launch.warmupLaps * launch.lap == scene.warmup);
    std::int64_t steps = 0;
    do {
      const auto asked = static_cast<double>(random() % 30'000);
      advanceSlice(launch, trial % 5 == 0 ? Form::Careful : Form::Fast, asked);
      REQUIRE(sliceSteps(launch) > 0);
      REQUIRE(static_cast<double>(sliceSteps(launch)) <= std::max(asked, 2048.0) + 2 * launch.lap);
      steps += sliceSteps(launch);
    } while (launch.endStep < scene.iterations);
    REQUIRE(steps == scene.iterations);
  }
}

TEST_CASE("in a long job with cycle exit, few steps are in slices that need every pixel") {
  std::mt19937 random(6);
  for (int trial = 0; trial < 500; ++trial) {
    Scene scene{.pattern = std::string(1 + random() % 70, 'A'), .x0 = 0.3};
    scene.iterations = static_cast<std::int64_t>(100'000 + random() % 1000);
    scene.warmup = static_cast<std::int64_t>(random() % scene.iterations);
    const Form form = trial % 2 == 0 ? Form::Careful : Form::Fast;
    Launch launch = planLaunch(makeJob(scene));
    advanceSlice(launch, form, 1);
    std::int64_t steps = 0;
    for (bool needed = true; launch.endStep < scene.iterations;) {
      advanceSlice(launch, form, static_cast<double>(random() % 30'000));
      const bool neededBefore = std::exchange(needed, needsEveryPixel(launch, form));
      // Pixels that were left out wait at the end of a segment.
      if (needed && !neededBefore) REQUIRE(beginsSegment(launch));
      steps += needed ? sliceSteps(launch) : 0;
    }
    REQUIRE(steps <= 2 * 2048 + 400);
  }
}

}  // namespace lyapunov::test
