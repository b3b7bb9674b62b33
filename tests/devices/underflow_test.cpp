// Orbits and slopes that pass below the least normal number, on every device.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/measure/judge.hpp"
#include "engine/measure/probe.hpp"
#include "engine/numerics/reference.hpp"
#include "engine/numerics/underflow.hpp"
#include "engine/scene/maps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

Scene orbitOf(const std::string& formula, double rate, double x0 = 0.5, int warmup = 200,
              int iterations = 2000) {
  Scene scene = pixelAt("A", rate, 1);
  setFormula(scene, formula);
  scene.x0 = x0;
  scene.warmup = warmup;
  scene.iterations = iterations;
  return scene;
}

/// The reference and the devices must give these bits, in both precisions, with cycle exit and without.
void expectBits(Scene scene, double bits, double wideMargin = 1e-6, double narrowMargin = 1e-4) {
  CAPTURE(scene.formula, scene.pattern.size());
  for (const Precision precision : {Precision::F64, Precision::F32}) {
    scene.precision = precision;
    const auto near = WithinAbs(bits, precision == Precision::F64 ? wideMargin : narrowMargin);
    const Job job = makeJob(scene);
    CHECK_THAT(referenceExponent(job, job.grid.atPixel(0, 0)), near);
    onEachDevice(precision, [&](const auto& device) {
      // PoCL takes seconds to build each formula.
      if (device->info().backend == "opencl" && !scene.formula.empty() && precision == Precision::F32) return;
      for (const bool cycleExit : {true, false}) CHECK_THAT(fieldOn(device, scene, cycleExit).at(0, 0), near);
    });
  }
}

/// Ricker's map steps y = ln x to y + r (1 - e^y), in which nothing underflows.
double rickerInLogs(double rate, int warmup, int iterations) {
  double y = std::log(0.5);
  double sum = 0;
  for (int step = 0; step < iterations; ++step) {
    const double growth = rate * (1 - std::exp(y));
    if (step >= warmup) sum += growth + std::log(std::abs(1 - rate * std::exp(y)));
    y += growth;
  }
  return sum / (iterations - warmup) / std::numbers::ln2;
}

}  // namespace

TEST_CASE("Ricker's orbits come back from far below the least normal number") {
  // These runs have too few crashes for chaos to tell one rounding from another.
  for (const double rate : {7.6, 8.0, 10.0, 14.0}) {
    expectBits(orbitOf("x*exp(r*(1-x))", rate, 0.5, 0, 6), rickerInLogs(rate, 0, 6), 2e-4, 0.02);
  }
  // This one crashes again after its first return, which magnifies f32's rounding thousands of times.
  onEachDevice(Precision::F64, [&](const auto& device) {
    CHECK_THAT(fieldOn(device, orbitOf("x*exp(r*(1-x))", 10, 0.5, 3, 140)).at(0, 0),
               WithinAbs(rickerInLogs(10, 3, 140), 1e-5));
  });
  Scene scene = orbitOf("x*exp(r*(1-x))", 8, 0.5, 200'000, 2'000'000);
  CHECK_THAT(fieldOn(allDevices().front(), scene).at(0, 0), WithinAbs(0.150, 0.005));
}

TEST_CASE("a long logistic pattern climbs back from below the least normal number") {
  // 600 steps at 1/4 fall by 1,200 bits, and the next 424, at 8, rise by 1,272 until the orbit escapes.
  expectBits(pixelAt("A600B424", 0.25, 8), INFINITY);

  Scene scene = pixelAt("A400B624", 0.1375, 3.925);
  scene.warmup = 20'480;
  scene.iterations = 204'800;
  onEachDevice(Precision::F64, [&](const auto& device) {
    CHECK_THAT(fieldOn(device, scene).at(0, 0), WithinAbs(0.0318, 0.002));
  });
}

TEST_CASE("an orbit that dies out has the slope at zero, however the formula gets there") {
  expectBits(orbitOf("r*x*(1-sqrt(x))", 0.5), -1);
  expectBits(orbitOf("r*x*(1-x^0.7)", 0.25), -2);
  expectBits(orbitOf("r*x^4/(x^3+x^4)", 0.5), -1);
  expectBits(orbitOf("r*sqrt(x^2+x^4)", 0.25), -2);
  expectBits(orbitOf("r*x*(1-x)", 0.5), -1);
  // Zero itself would take the other branch.
  expectBits(orbitOf("x < 0 ? r*x : x/2", 0.125, -0.5), -3);
  expectBits(orbitOf("x > 0 ? r*x : 1 + x", 0.125), -3);
}

TEST_CASE("a slope below the least normal number is not zero") {
  // The fixed point is r, within rounding.
  expectBits(orbitOf("exp(-x^2) + r", 32), 6 - 1024 * std::numbers::log2e, 2e-4, 2e-3);
  expectBits(orbitOf("r + tanh(x)", 511), 2 - 1024 * std::numbers::log2e, 2e-4, 2e-3);
  expectBits(orbitOf("x*exp(-800) + r", 1), -800 * std::numbers::log2e, 2e-4, 2e-3);
  expectBits(orbitOf("x*1e-50", 1), -50 * std::log2(10.0), 2e-5, 2e-4);
  expectBits(orbitOf("-log(exp(-2000*x))/4000 + r", 1), -1, 1e-6, 1e-3);

  Scene faint = pixelAt("AB", 1, 1);
  faint.pattern = "C";
  faint.rates[2] = 0x1p-1030;
  CHECK(fieldOn(allDevices().front(), faint).at(0, 0) == -1030);
}

TEST_CASE("an orbit that starts below the least normal number grows") {
  for (const char* formula : {"", "r*x*(1-x)"}) {
    Scene scene = orbitOf("x", 2.5, 0x1p-1060, 1000, 3000);
    scene.formula = formula;
    expectBits(scene, -1);
  }
}

TEST_CASE("an orbit that collapses is -inf only once float32 cannot hold its exponent") {
  // From 1/2, step n has the slope 2^(1 - 2^n).
  expectBits(orbitOf("x^2", 1, 0.5, 0, 20), 1 - (0x1p20 - 1) / 20, 0.01, 0.01);
  expectBits(orbitOf("x^2", 1, 0.5, 0, 200), -HUGE_VAL);
  expectBits(orbitOf("r*x^2*(1-x)", 1, 0.65, 50, 250), -HUGE_VAL);
  expectBits(orbitOf("x^2", 1), -HUGE_VAL);
}

TEST_CASE("orbits that die out, collapse or meet a plateau take no second pass") {
  for (const char* name : {"logistic", "sine", "cubic-left", "cubic-right", "quartic", "tent"}) {
    for (const Precision precision : {Precision::F64, Precision::F32}) {
      Scene scene{.pattern = "AAB", .precision = precision, .size = {16, 16}};
      setMap(scene, name);
      scene.view = {{0.01, 0.3}, {0.01, 0.3}};
      CAPTURE(name, precision);
      CHECK(passesOn(allDevices().front(), scene) == 1);
    }
  }
  CHECK(passesOn(allDevices().front(), orbitOf("min(r*x*(1-x), 0.9)", 3.9)) == 1);
  CHECK(passesOn(allDevices().front(), orbitOf("x*exp(r*(1-x))", 8)) == 2);
}

TEST_CASE("views full of underflow satisfy the judge, with the same bits in any slices and on any device") {
  Scene ricker = sceneOf("AB", {1.5, 10}, {1.5, 10}, {13, 9});
  ricker.formula = "x*exp(r*(1-x))";
  Scene dying = sceneOf("AAB", {0.1, 3}, {0.1, 6}, {13, 9});
  dying.formula = "r*x*(1-sqrt(x))";
  Scene collapsing = sceneOf("AB", {0, 6.75}, {0, 6.75}, {13, 9});
  collapsing.formula = "r*x^2*(1-x)";
  collapsing.warmup = 5;
  collapsing.iterations = 70;
  Scene logistic = sceneOf("A400B624", {0.08, 0.2}, {3.5, 3.99}, {13, 9});
  logistic.iterations = 5000;
  Scene scene = GENERATE_COPY(ricker, dying, collapsing, logistic);
  scene.precision = GENERATE(Precision::F64, Precision::F32);
  CAPTURE(scene.formula, scene.precision);

  const Judge judge(makeJob(scene), 117, 1e6);
  const auto& processor = allDevices().front();
  const Field first = fieldOn(processor, scene);
  Appetite sliced = smallAppetite(40, 3, true);
  sliced.mostSliceSteps = 97;
  CHECK((fieldOn(std::make_shared<ProxyDevice>(processor, processor->info(), sliced), scene) == first));
  onEachDevice(scene.precision, [&](const auto& device) {
    const Field field = fieldOn(device, scene);
    CHECK_THAT(judge.judge(field).fault, Catch::Matchers::Equals(""));
    if (fusesFma(*device, scene.precision) && fusesFma(*processor, scene.precision)) CHECK((field == first));
  });
}

TEST_CASE("the judge fails a field whose orbits were flushed to zero") {
  Scene scene = sceneOf("AB", {7, 10}, {7, 10}, {12, 12});
  scene.formula = "x*exp(r*(1-x))";
  const Job job = makeJob(scene);
  Field flushed{scene.size};
  for (int pixel = 0; pixel < scene.size.pixels(); ++pixel) {
    const auto [a, b] = job.grid.atPixel(pixel % 12, pixel / 12);
    flushed.exponents.push_back(static_cast<float>((a + b) / 2 * std::numbers::log2e));
  }
  CHECK_FALSE(Judge(job, 144, 1e6).judge(flushed).passed());
}

TEST_CASE("a long pattern is watched for underflow only if some rate can take its orbit down") {
  CHECK_FALSE(mayRiskUnderflow(makeJob(sceneOf("A400B624", {2, 4}, {2, 4}))));
  CHECK(mayRiskUnderflow(makeJob(sceneOf("A400B624", {0.1, 4}, {2, 4}))));
  CHECK(mayRiskUnderflow(makeJob(sceneOf("A400B624", {-4, -2}, {2, 4}))));

  Job picked = makeJob(sceneOf("A400B624", {0.1, 4}, {2, 4}, {800, 800}));
  picked.picks = std::make_shared<Picks>(Picks{.columns = {400}, .rows = {799}});
  CHECK(mayRiskUnderflow(picked));
}

}  // namespace lyapunov::test
