// A pixel's exponent depends on the scene alone.
#include <atomic>
#include <cmath>

#include "engine/measure/probe.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {
namespace {

/// Between them they use every form, stored and loaded coefficients, heads, tails and several slices.
std::vector<Scene> variedScenes(Precision precision) {
  std::vector<Scene> scenes{sceneOf("AB", {2, 4}, {2, 4}, {53, 37}),
                            sceneOf("AB", {-0.5, 4.5}, {0, 4.4}, {45, 27}),
                            sceneOf("AB", {2 - 1e-4, 2 + 1e-4}, {2 - 1e-4, 2 + 1e-4}, {21, 19}),
                            sceneOf("AABAB", {2.4, 3.9}, {2.4, 3.9}, {35, 19}),
                            sceneOf("A50B21", {0.9, 4}, {2, 4}, {19, 18}),
                            sceneOf("A90B31", {0.9, 4}, {2, 4}, {19, 18})};
  scenes[1].warmup = 4321;
  scenes[1].iterations = 9001;
  scenes[3].view.rotation = 20;
  scenes[3].iterations = 5003;
  scenes[4].iterations = scenes[5].iterations = 7000;
  for (Scene& scene : scenes) scene.precision = precision;
  return scenes;
}

}  // namespace

TEST_CASE("a field does not depend on tiles, slices, regions or threads") {
  const Precision precision = GENERATE(Precision::F64, Precision::F32);
  for (const Scene& scene : variedScenes(precision)) {
    onEachDevice(precision, [&](const auto& device) {
      const Job job = makeJob(scene);
      const Field whole = renderField(job, {{device}, 1}).field;
      CHECK((renderField(job, {{device}, 2}).field == whole));
      CHECK((fieldOn(std::make_shared<ProxyDevice>(device, device->info(), smallAppetite(400, 5, true)),
                     scene) == whole));

      const Rect region{3, 5, scene.size.width - 4, 7};
      const Field part = renderField(job, {{device}}, {.region = region}).field;
      int differing = 0;
      for (int row = 0; row < region.height; ++row) {
        for (int column = 0; column < region.width; ++column) {
          differing += part.at(column, row) == whole.at(region.left + column, region.top + row) ? 0 : 1;
        }
      }
      CHECK(differing == 0);
    });
  }
}

TEST_CASE("tiles with column tables of their own give the bits of those that share one") {
  const Job job = makeJob(sceneOf("A500B524", {3, 4}, {3, 4}, {9000, 2}));
  const Crew crew{{allDevices().front()}};
  const Field whole = renderField(job, crew).field;
  const Field part = renderField(job, crew, {.region = Rect{8000, 1, 1000, 1}}).field;
  CHECK(std::ranges::equal(part.exponents, std::span(whole.exponents).last(1000)));
}

TEST_CASE("devices that fuse fma give identical fields in f64, and the probe tells which do") {
  std::shared_ptr<Device> first;
  onEachDevice(Precision::F64, [&](const auto& device) {
    if (!first && fusesFma(*device, Precision::F64)) first = device;
  });
  if (!first) return skip("no device here fuses fma");
  for (const Scene& scene : variedScenes(Precision::F64)) {
    for (const bool cycleExit : {true, false}) {
      const Field expected = fieldOn(first, scene, cycleExit);
      onEachDevice(Precision::F64, [&](const auto& device) {
        if (fusesFma(*device, Precision::F64)) CHECK((fieldOn(device, scene, cycleExit) == expected));
      });
    }
  }
  onEachDevice(Precision::F64, [&](const auto& device) {
    CHECK(givesSameBits(device, first, makeJob({})) == fusesFma(*device, Precision::F64));
  });
}

TEST_CASE("cycle exit changes no exponent by more than 1e-6 bit and float32's rounding") {
  const Precision precision = GENERATE(Precision::F64, Precision::F32);
  for (const Scene& scene : variedScenes(precision)) {
    onEachDevice(precision, [&](const auto& device) {
      const Field skipped = fieldOn(device, scene, true);
      const Field full = fieldOn(device, scene, false);
      int differing = 0;
      for (std::size_t pixel = 0; pixel < full.exponents.size(); ++pixel) {
        const double expected = full.exponents[pixel];
        const double found = skipped.exponents[pixel];
        differing +=
            found == expected || std::abs(found - expected) <= 1e-6 + std::abs(expected) * 0x1p-23 ? 0 : 1;
      }
      CHECK(differing == 0);
    });
  }
}

TEST_CASE("an ordinary view is finished by its first form") {
  // The later forms would hide a first one that refused every pixel.
  Scene scene = sceneOf("AB", {2.3, 3.9}, {2.3, 3.9});
  scene.view.rotation = GENERATE(0, 3);
  onEachDevice(Precision::F64, [&](const auto& device) { CHECK(passesOn(device, scene) == 1); });
}

}  // namespace lyapunov::test
