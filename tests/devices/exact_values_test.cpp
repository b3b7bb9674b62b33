// Exponents that mathematics gives, on every device.
#include <cmath>
#include <limits>
#include <numbers>

#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

void expectNats(Scene scene, double nats, double wideMargin, double narrowMargin) {
  for (const Precision precision : {Precision::F64, Precision::F32}) {
    scene.precision = precision;
    onEachDevice(precision, [&](const auto& device) {
      CHECK_THAT(fieldOn(device, scene).at(0, 0) * std::numbers::ln2,
                 WithinAbs(nats, precision == Precision::F64 ? wideMargin : narrowMargin));
    });
  }
}

Scene withCounts(Scene scene, int warmup, int iterations, double x0 = 0.5) {
  scene.warmup = warmup;
  scene.iterations = iterations;
  scene.x0 = x0;
  return scene;
}

}  // namespace

TEST_CASE("fixed points and two-cycles have their exact exponents") {
  for (const double r : {0.001, 0.3, 0.9}) expectNats(pixelAt("AB", r, r), std::log(r), 1e-6, 1e-5);
  for (const double r : {1.2, 1.9, 2.5, 2.9})
    expectNats(pixelAt("AB", r, r), std::log(std::abs(2 - r)), 1e-6, 1e-5);
  for (const double r : {3.1, 3.3, 3.4})
    expectNats(pixelAt("AB", r, r), std::log(std::abs(4 + 2 * r - r * r)) / 2, 1e-6, 1e-4);
  expectNats(pixelAt("AB", 3.5, 3.5), -0.8725073, 1e-6, 1e-4);
  expectNats(pixelAt("AB", -0.5, -0.5), std::log(0.5), 1e-6, 1e-5);
}

TEST_CASE("a morph blends each step's rate") {
  // A quarter of the way from AB to BBA, six steps have these rates. The orbit dies out, so they are its
  // slopes.
  Scene scene = withCounts(pixelAt("AB", 0.25, 0.75), 600, 1800);
  scene.morphTo = "BBA";
  scene.morph = 0.25;
  expectNats(scene, std::log(0.375 * 0.75 * 0.25 * 0.75 * 0.375 * 0.625) / 6, 1e-6, 1e-5);
  scene.morph = 1;
  expectNats(scene, std::log(0.75 * 0.75 * 0.25) / 3, 1e-6, 1e-5);
}

TEST_CASE("chaotic orbits have their known exponents") {
  expectNats(withCounts(pixelAt("AB", 4, 4), 200, 2000), std::log(4.0), 1e-6, 1e-5);
  Scene scene = withCounts(pixelAt("AB", 4, 4), 200, 100'000, 0.3);
  onEachDevice(Precision::F64,
               [&](const auto& device) { CHECK_THAT(fieldOn(device, scene).at(0, 0), WithinAbs(1, 1e-3)); });
  scene.view = pixelAt("AB", 3.9, 3.9).view;
  onEachDevice(Precision::F64, [&](const auto& device) {
    CHECK_THAT(fieldOn(device, scene).at(0, 0) * std::numbers::ln2, WithinAbs(0.496, 0.005));
  });
}

TEST_CASE("the order of the rates decides between coexisting attractors") {
  expectNats(pixelAt("AB", 3.3, 3.6), -0.49316, 1e-5, 1e-4);
  expectNats(pixelAt("AB", 3.6, 3.3), 0.18, 0.02, 0.03);
  expectNats(pixelAt("BA", 3.6, 3.3), -0.49316, 1e-5, 1e-4);
}

TEST_CASE("a rate a hair below 4 is not lost to rounding") {
  const Scene scene = pixelAt("BAA", 1.8074077301718798, 3.9999999999988782);
  onEachDevice(Precision::F64, [&](const auto& device) {
    CHECK_THAT(fieldOn(device, scene).at(0, 0), WithinAbs(-0.0594, 1e-4));
  });
}

TEST_CASE("an exponent is infinite by whichever comes first of a zero slope and an overflow") {
  struct Known {
    Scene scene;
    double exponent;
  };
  // With A = 2 the orbit stays at 1/2 for a step, so B's slope is zero; B = 5 then throws it out.
  for (Known known :
       {Known{pixelAt("AB", 2, 2), -infinite},
        Known{withCounts(pixelAt("AB", 2, 2), 200, 2000, 0.1), -infinite},
        Known{pixelAt("AB", 0, 3), -infinite}, Known{pixelAt("AB", 4.5, 4.5), infinite},
        Known{pixelAt("AB", -3, -3), infinite}, Known{withCounts(pixelAt("AB", 5, 5), 1, 40), infinite},
        Known{withCounts(pixelAt("AB", 2, 5), 1, 2000), -infinite},
        Known{withCounts(pixelAt("AB", 2, 5), 2, 2000), infinite},
        Known{withCounts(pixelAt("AB", 3, 3), 200, 2000, 1.5), infinite}}) {
    for (const Precision precision : {Precision::F64, Precision::F32}) {
      known.scene.precision = precision;
      INFO("A from " << known.scene.view.a.from << ", warmup " << known.scene.warmup);
      onEachDevice(precision, [&](const auto& device) {
        CHECK(fieldOn(device, known.scene).at(0, 0) == known.exponent);
      });
    }
  }
}

TEST_CASE("a million iterations are all run, and a billion are counted") {
  // This orbit closes in on 0 like 1/n, so its sum is -2 log2 n and a constant, and it never repeats.
  const Scene slow = withCounts(pixelAt("AB", 1, 1), 500'000, 1'000'000);
  onEachDevice(Precision::F64, [&](const auto& device) {
    CHECK_THAT(fieldOn(device, slow).at(0, 0) * 500'000, WithinAbs(-2, 1e-3));
  });

  // The sum of exponents is -1e10 here, past any 32-bit integer.
  const Scene longest = withCounts(pixelAt("AB", 0x1p-10, 0x1p-10), 1000, 1'000'000'000);
  for (const Precision precision : {Precision::F64, Precision::F32}) {
    Scene scene = longest;
    scene.precision = precision;
    CHECK_THAT(fieldOn(allDevices().front(), scene).at(0, 0), WithinAbs(-10, 1e-5));
    scene = withCounts(pixelAt("AB", 2.0625, 2.0625), 1000, 20'000'000);
    scene.precision = precision;
    CHECK_THAT(fieldOn(allDevices().front(), scene, false).at(0, 0), WithinAbs(-4, 1e-5));
  }
}

}  // namespace lyapunov::test
