// Regression images. Each PNG in tests/golden carries its scene; scripts/renew-goldens draws them again.
#include "engine/measure/golden.hpp"

#include <filesystem>
#include <map>

#include "engine/colour/colourer.hpp"
#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "engine/measure/probe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

/// Calls `check` with each golden picture on each device that can be held to it.
void onEachGolden(const std::function<void(const std::filesystem::path&, const Scene&,
                                           const std::shared_ptr<Device>&, GoldenRule)>& check) {
  std::map<std::string, int> checked;
  for (const auto& file : std::filesystem::directory_iterator(LYAPUNOV_SOURCE_DIR "/tests/golden")) {
    INFO(file.path().filename());
    const Scene scene = openScene(file.path(), {}).scene;
    onEachDevice(scene.precision, [&](const auto& device) {
      const GoldenRule rule = goldenRule(scene, fusesFma(*device, scene.precision));
      if (rule == GoldenRule::None) return;
      check(file.path(), scene, device, rule);
      ++checked[device->info().id()];
    });
  }
  onEachDevice(Precision::F64, [&](const auto& device) { CHECK(checked[device->info().id()] >= 5); });
}

}  // namespace

TEST_CASE("the golden pictures are drawn again") {
  onEachGolden([](const auto& path, const Scene& scene, const auto& device, GoldenRule rule) {
    const Field field = fieldOn(device, scene);
    const GoldenResult result = Golden(path, scene).compare(field, rule);
    const std::filesystem::path folder = LYAPUNOV_BINARY_DIR "/golden-failures";
    const std::string stem =
        path.stem().string() + "-" + device->info().backend + std::to_string(device->info().index);
    if (!result.fault.empty()) {
      std::filesystem::create_directories(folder);
      writePng(folder / (stem + "-actual.png"), Colourer(scene.palette).colour(field, scene.samples));
      writePng(folder / (stem + "-difference.png"), result.difference.picture);
    }
    INFO("see " << (folder / stem).string() << "-*.png");
    CHECK_THAT(result.fault, Equals(""));
  });
}

TEST_CASE("one step too many, summed or not, fails every golden picture") {
  onEachGolden([](const auto& path, const Scene& scene, const auto& device, GoldenRule rule) {
    for (const auto count : {&Scene::iterations, &Scene::warmup}) {
      Scene planted = scene;
      ++(planted.*count);
      CHECK_THAT(Golden(path, scene).compare(fieldOn(device, planted), rule).fault,
                 mentions("pixels differ"));
    }
  });
}

}  // namespace lyapunov::test
