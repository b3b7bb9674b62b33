// Regression images. Each PNG in tests/golden carries its scene; scripts/renew-goldens draws them again.
#include "engine/measure/golden.hpp"

#include <filesystem>

#include "engine/io/open.hpp"
#include "engine/measure/probe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/process.hpp"

namespace lyapunov::test {
namespace {

const std::string goldenFolder = LYAPUNOV_SOURCE_DIR "/tests/golden";

/// What each device says of each golden, given its scene with a planted fault.
void expectEachToFail(const std::function<void(Scene&)>& plant,
                      const std::function<bool(const Scene&, bool fuses)>& canTell = {}) {
  const Crew processor{{allDevices().front()}};
  for (const auto& file : std::filesystem::directory_iterator(goldenFolder)) {
    INFO(file.path().filename());
    const Scene scene = openScene(file.path()).scene;
    Scene planted = scene;
    plant(planted);
    Golden golden(file.path(), planted);
    onEachDevice(scene.precision, [&](const auto& device) {
      const bool fuses = fusesFma(*device, scene.precision);
      if (canTell && !canTell(scene, fuses)) return;
      const GoldenResult result = fuses ? golden.compare({{device}}, {}, {})
                                        : golden.compareWithinRounding({{device}}, processor, {}, {});
      CHECK_THAT(result.fault, mentions("pixels differ"));
    });
  }
}

}  // namespace

TEST_CASE("the golden pictures are drawn again") {
  const std::string failures = LYAPUNOV_BINARY_DIR "/golden-failures";
  const Finished finished = run({builtProgram(), "verify", "--against", goldenFolder, "--diff", failures,
                                 "--html", failures + "/index.html"});
  INFO(finished.out << finished.err << "see " << failures << "/index.html");
  CHECK(finished.status == 0);
  onEachDevice(Precision::F64,
               [&](const auto& device) { CHECK_THAT(finished.out, mentions(device->info().id())); });
  CHECK_THAT(finished.out, !mentions("skipped"));
}

TEST_CASE("one step too many, summed or not, fails every golden picture") {
  const auto count = GENERATE(&Scene::iterations, &Scene::warmup);
  expectEachToFail([&](Scene& scene) { ++(scene.*count); },
                   [](const Scene& scene, bool fuses) { return fuses || scene.iterations == 40; });
}

TEST_CASE("a shift of a pixel, a wrong pattern or a wrong palette fails every golden, fused or not") {
  const auto shift = [](Range& range, int pixels) {
    const double pixel = range.span() / pixels;
    range = {range.from - pixel, range.to - pixel};
  };
  expectEachToFail([&](Scene& scene) { shift(scene.view.a, scene.size.height); });
  expectEachToFail([&](Scene& scene) { shift(scene.view.b, scene.size.width); });
  expectEachToFail([](Scene& scene) { scene.pattern.back() = scene.pattern.back() == 'A' ? 'B' : 'A'; });
  expectEachToFail([](Scene& scene) { scene.palette.order.range *= 1.1; });
  expectEachToFail([](Scene& scene) { scene.palette.chaos.range *= 1.25; });
}

}  // namespace lyapunov::test
