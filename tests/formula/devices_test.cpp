#include "tests/support/devices.hpp"

#include <algorithm>
#include <cmath>

#include "engine/measure/judge.hpp"
#include "engine/measure/probe.hpp"
#include "engine/scene/maps.hpp"
#include "tests/formula/formulas.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

const std::shared_ptr<Device>& bestProcessor() { return allDevices().front(); }

/// The field must satisfy the reference on every device, and have the processor's bits wherever fma fuses.
void checkEverywhere(const Scene& scene, bool processorsOnly = false) {
  CAPTURE(scene.formula, nameOf(scene.precision));
  const Judge judge(makeJob(scene), 100, 1e6);
  const Field first = fieldOn(bestProcessor(), scene);
  const bool firstFuses = fusesFma(*bestProcessor(), scene.precision);
  onEachDevice(scene.precision, [&](const auto& device) {
    if (processorsOnly && device->info().backend != "cpu") return;
    const Field field = fieldOn(device, scene);
    const Verdict verdict = judge.judge(field);
    INFO(verdict.fault);
    CHECK(verdict.passed());
    if (firstFuses && fusesFma(*device, scene.precision)) CHECK((field == first));
  });
}

}  // namespace

TEST_CASE("every operation gives the same exponents on every device") {
  Scene scene = formulaScene(
      "x < 0.6 ? mod(r*tan(x/3) + exp(-x), 1.1) - tanh(x*r)/4 : "
      "sqrt(abs(cos(r*x))) + max(log(x), -0.2)*abs(x - r)^k/5",
      1, 5);
  scene.precision = GENERATE(Precision::F64, Precision::F32);
  checkEverywhere(scene);
  scene.iterations = 300;
  checkEverywhere(scene);
}

TEST_CASE("the judge allows an escape that rounding decides, and no other") {
  checkEverywhere(formulaScene("sin(r*x + exp(pi^pi*abs(x)^k) - x/k)", 1, 4), true);

  const Scene bounded = formulaScene("sin(1e6*r*x)", 1, 4);
  Field field = fieldOn(bestProcessor(), bounded);
  field.exponents.front() = INFINITY;
  CHECK_FALSE(Judge(makeJob(bounded), 1 << 20, 1e9).judge(field).passed());
}

TEST_CASE("random formulas agree across devices") {
  std::mt19937 random(66);
  // A driver takes up to a second to build each one.
  for (int trial = 0; trial < 150; ++trial) {
    checkEverywhere(formulaScene("sin(r*x + " + randomFormula(random, 3) + ")", 1, 4), trial >= 12);
  }
}

TEST_CASE("an interpreted formula has the bits of a compiled one, and so has one in unbounded numbers") {
  std::mt19937 random(12);
  for (int trial = 0; trial < 200; ++trial) {
    Scene scene = formulaScene("sin(r*x + " + randomFormula(random, 3) + ") + x*faint", 1, 9);
    scene.precision = trial % 2 == 0 ? Precision::F64 : Precision::F32;
    scene.size = {5, 3};
    CAPTURE(scene.formula);
    scene.parameters["faint"] = 0;
    const Field compiled = fieldOn(bestProcessor(), scene);
    // A number that has underflowed sends every pixel to the unbounded form.
    Scene unbounded = scene;
    unbounded.parameters["faint"] = 1e-320;
    const Field reference = fieldOn(bestProcessor(), unbounded);
    for (std::size_t index = 0; index < compiled.exponents.size(); ++index) {
      if (compiled.exponents[index] > -50) REQUIRE(reference.exponents[index] == compiled.exponents[index]);
    }
    onEachDevice(scene.precision, [&](const auto& device) {
      if (!fusesFma(*device, scene.precision) || !fusesFma(*bestProcessor(), scene.precision)) return;
      Appetite interpreting = device->appetite();
      interpreting.mostCompiledOperations = 0;
      const auto interpreter = std::make_shared<ProxyDevice>(device, device->info(), interpreting);
      if (device->info().backend != "cpu") CHECK((fieldOn(interpreter, scene) == compiled));
      CHECK((fieldOn(device, unbounded) == reference));
    });
  }
}

TEST_CASE("a formula of 110 sines is right on every device") {
  std::string text = "0";
  for (int term = 1; term <= 110; ++term) text += fmt::format("+sin({}*x+r)", term);
  Scene scene = formulaScene("(" + text + ")/4000", 30, 400);
  scene.size = {4, 4};
  checkEverywhere(scene);
}

TEST_CASE("the tent map gives log2 r") {
  Scene scene = pixelAt("A", 1, 1);
  setMap(scene, "tent");
  scene.size = {3, 40};
  const Job job = makeJob(scene);
  onEachDevice(Precision::F64, [&](const auto& device) {
    const Field field = fieldOn(device, scene);
    for (int row = 0; row < scene.size.height; ++row) {
      REQUIRE(field.at(1, row) == static_cast<float>(std::log2(job.grid.atPixel(1, row).a)));
    }
  });
}

TEST_CASE("the logistic map typed as a formula agrees with the built-in one") {
  Scene scene = sceneOf("AABAB", {0.1, 4.3}, {2, 4.2}, {40, 30});
  scene.x0 = 0.7;
  scene.warmup = 3;
  scene.iterations = 25;
  const Field builtIn = fieldOn(bestProcessor(), scene);
  // A formula also counts an overflow of the last step's result, which the built-in map meets a step later.
  Scene longer = scene;
  ++longer.iterations;
  const Field later = fieldOn(bestProcessor(), longer);
  setFormula(scene, "r*x*(1-x)");
  const Field typed = fieldOn(bestProcessor(), scene);
  CHECK(std::ranges::count(typed.exponents, INFINITY) > 0);
  for (std::size_t index = 0; index < typed.exponents.size(); ++index) {
    const float expected = later.exponents[index] == INFINITY ? INFINITY : builtIn.exponents[index];
    REQUIRE_THAT(typed.exponents[index], WithinRel(expected, 1e-6F));
  }
}

TEST_CASE("leaving the domain gives +inf and a zero slope -inf, whichever comes first") {
  // The orbit falls by k each step. The root is undefined below 0, and the slope is zero between r and r + 1.
  Scene scene = formulaScene("min(sqrt(x), 0) + (floor(x - r) == 0 ? floor(x) : x) - k", 0, 200);
  scene.pattern = "A";
  scene.parameters["k"] = 1;
  scene.view.a = {-20, 20};
  scene.size = {1, 2};
  scene.x0 = 30.5;
  onEachDevice(Precision::F64, [&](const auto& device) {
    scene.warmup = 0;
    CHECK(fieldOn(device, scene).exponents == std::vector{-INFINITY, INFINITY});
    scene.warmup = 100;
    CHECK(fieldOn(device, scene).exponents == std::vector{INFINITY, INFINITY});
  });
}

TEST_CASE("an orbit that escapes is finite until a step overflows the precision") {
  Scene scene = pixelAt("A", 3, 3);
  setFormula(scene, "x^x*r/3");
  scene.x0 = 100;
  scene.warmup = 0;
  const auto exponentAfter = [&](int iterations, Precision precision) {
    scene.iterations = iterations;
    scene.precision = precision;
    return fieldOn(bestProcessor(), scene).at(0, 0);
  };
  CHECK_THAT(exponentAfter(1, Precision::F64),
             WithinRel(100 * std::log2(100.0) + std::log2(std::log(100.0) + 1), 1e-7));
  CHECK(exponentAfter(2, Precision::F64) == INFINITY);
  CHECK(exponentAfter(1, Precision::F32) == INFINITY);
}

TEST_CASE("a formula starts from x0 itself, even from one half with no warmup") {
  Scene scene = formulaScene("x^2", 0, 1);
  for (const double x0 : {0.5, 4.0}) {
    scene.x0 = x0;
    CHECK(fieldOn(bestProcessor(), scene).at(0, 0) == std::log2(2 * x0));
  }
}

TEST_CASE("each built-in map satisfies the reference, and shows both order and chaos") {
  for (const NamedMap& map : namedMaps()) {
    if (!map.settings.empty()) continue;  // The systems have a suite of their own.
    Scene scene = sceneOf("AB", {2, 4}, {2, 4});
    setMap(scene, map.name);
    CHECK(mapNameOf(scene) == map.name);
    scene.warmup = 50;
    scene.iterations = 250;
    checkEverywhere(scene, true);
    const auto [least, most] = std::ranges::minmax(fieldOn(bestProcessor(), scene).exponents);
    CAPTURE(map.name);
    CHECK(least < 0);
    CHECK(most > 0);
    CHECK(std::isfinite(most));
  }
}

TEST_CASE("slices and cycle exit leave a formula's field as it is") {
  Scene scene = formulaScene("k*sin(x+r)^2", 700, 70'000);
  scene.parameters["k"] = 2.5;
  scene.size = {9, 5};
  onEachDevice(Precision::F64, [&](const auto& device) {
    const Field whole = fieldOn(device, scene, false);
    const auto sliced = std::make_shared<ProxyDevice>(device, device->info(), smallAppetite(64, 1, true));
    CHECK((fieldOn(sliced, scene, false) == whole));
    const Field skipped = fieldOn(device, scene, true);
    for (std::size_t index = 0; index < whole.exponents.size(); ++index) {
      REQUIRE_THAT(skipped.exponents[index], WithinRel(whole.exponents[index], 2e-7F));
    }
    const bool sameFma = fusesFma(*device, Precision::F64) == fusesFma(*bestProcessor(), Precision::F64);
    CHECK(givesSameBits(device, bestProcessor(), makeJob(scene)) == sameFma);
  });
}

TEST_CASE("a new parameter or count needs no new kernel, nor does a pattern of the same length") {
  Scene scene = formulaScene("k*sin(x+r)^2", 1, 5);
  const Program first = programFor(makeJob(scene), Form::Formula);
  scene.parameters["k"] = 1;
  scene.pattern = std::string(scene.pattern.size() - 1, 'B') + "A";
  scene.iterations = 900;
  CHECK((programFor(makeJob(scene), Form::Formula) == first));
}

}  // namespace lyapunov::test
