// Every device against the long-double textbook loop.
#include <cstdlib>
#include <random>

#include "engine/base/text.hpp"
#include "engine/measure/judge.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

void expectReference(Scene scene,
                     std::initializer_list<Precision> precisions = {Precision::F64, Precision::F32}) {
  for (const Precision precision : precisions) {
    scene.precision = precision;
    const Judge judge(makeJob(scene), 400, 1e6);
    INFO(shortPattern(scene.pattern).substr(0, 40)
         << ", warmup " << scene.warmup << " of " << scene.iterations);
    onEachDevice(precision, [&](const auto& device) {
      const Verdict verdict = judge.judge(fieldOn(device, scene));
      CHECK_THAT(verdict.fault, Equals(""));
      CHECK(verdict.settledPixels > 0);
    });
  }
}

}  // namespace

TEST_CASE("each backend that the environment requires has a device to test") {
  const char* required = std::getenv("LYAPUNOV_REQUIRE_BACKENDS");
  const std::string names = required == nullptr ? "cpu" : required;
  for (const std::string_view name : split(names, ',')) {
    INFO(name);
    CHECK(std::ranges::any_of(allDevices(), [&](const auto& device) {
      return device->info().backend == name && device->info().hasF64;
    }));
  }
}

TEST_CASE("the well-known views match the reference") {
  expectReference(sceneOf("AB", {2, 4}, {2, 4}));
  expectReference(sceneOf("AB", {3.81, 3.87}, {3.81, 3.87}));
  expectReference(sceneOf("BBABA", {3.8225, 3.8711}, {3.8218, 3.8607}));
  expectReference(sceneOf("B6A6", {3.4, 4}, {2.5, 3.4}));
}

TEST_CASE("rates below 1, above 4 and below 0 match the reference") {
  expectReference(sceneOf("AB", {-2.5, 5}, {-2.5, 5}));
  expectReference(sceneOf("A60B60", {0.3, 0.99}, {2.5, 3.5}));
  // Rates so small that the product of a chunk's slopes underflows.
  expectReference(pixelAt("A32B32", 7.7326164814741136e-11, 3.9), {Precision::F64});
  Scene escaping = sceneOf("AB", {3.5, 6}, {3.5, 6});
  escaping.warmup = 1;
  for (const int iterations : {9, 11, 12, 14}) {
    escaping.iterations = iterations;
    expectReference(escaping, {Precision::F64});
  }
}

TEST_CASE("orbits beside a superstable one match the reference") {
  // Their slopes of 2^-30 and less take the product out of the fast form's range, and out of the plain one's.
  expectReference(sceneOf("AB", {2 - 1e-9, 2 + 2e-9}, {2 - 1e-9, 2 + 2e-9}), {Precision::F64});
  expectReference(sceneOf("AB", {1.99, 2.011}, {1.99, 2.012}));
}

TEST_CASE("patterns of 1 to 1,024 letters, constants among them, match the reference") {
  expectReference(sceneOf("A", {2.1, 4}, {2, 4}));
  std::mt19937 random(7);
  for (const int length : {64, 65, mostStoredCoefficients, mostStoredCoefficients + 1, 1024}) {
    std::string pattern;
    for (int letter = 0; letter < length; ++letter)
      pattern += static_cast<char>('A' + random() % letterCount);
    Scene scene = sceneOf(pattern, {0.5, 3.9}, {2, 3.9});
    scene.rates = {std::nullopt, std::nullopt, 3.2, 2.7, 3.7, 1.5};
    scene.iterations = 2500;
    expectReference(scene);
  }
}

TEST_CASE("counts that no unrolling divides are exact") {
  // So few steps leave every pixel settled, and one step more or less moves nearly all of them.
  for (const auto& [warmup, iterations] :
       {std::pair{0, 1}, {1, 2}, {0, 23}, {7, 8}, {3, 29}, {59, 60}, {61, 122}, {119, 301}, {203, 4999}}) {
    Scene scene = sceneOf("AABAB", {0.6, 3.7}, {2.2, 3.7}, {9, 7});
    scene.x0 = 0.3;
    scene.warmup = warmup;
    scene.iterations = iterations;
    expectReference(scene);
  }
}

TEST_CASE("starts near 0 and 1 match the reference") {
  for (const double x0 : {0.0, 1e-12, 0.001, 0.9, 1 - 1e-9}) {
    Scene scene = sceneOf("AB", {2, 3.6}, {2, 3.6}, {9, 7});
    scene.x0 = x0;
    scene.warmup = 2;
    scene.iterations = 90;
    expectReference(scene, {Precision::F64});
  }
}

TEST_CASE("odd and thin sizes, and mirrored, swapped, turned and skewed views match the reference") {
  for (const Size size : {Size{1, 1}, {1, 67}, {67, 1}, {3, 35}, {33, 17}})
    expectReference(sceneOf("AB", {2, 3.8}, {2.2, 3.9}, size));
  for (const View& view : {View{{3.9, 2}, {3.8, 2.1}}, View{{2, 3.9}, {2.5, 3.5}, 0, 0, true},
                           View{{2, 3.9}, {2.5, 3.5}, 90}, View{{2.5, 3.7}, {2.5, 3.5}, 25, -10}}) {
    Scene scene = sceneOf("AB", {}, {}, {13, 11});
    scene.view = view;
    expectReference(scene);
  }
}

}  // namespace lyapunov::test
