#include <cmath>

#include "engine/formula/trace.hpp"
#include "engine/measure/probe.hpp"
#include "tests/formula/formulas.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

/// The unbounded form renormalises every number at every step.
void checkAgainstUnbounded(const std::string& formula, std::vector<std::string> options,
                           bool everyDevice = false) {
  CAPTURE(formula, options);
  options.insert(options.begin(), {"formula (" + formula + ") + x*faint", "x0 0.3", "size 9x5", "warmup 7"});
  const auto sceneWith = [&](const char* faint) {
    std::vector<std::string> all = options;
    all.insert(all.end(), {faint, "iterations 400"});
    return typed(all);
  };
  const Scene scene = sceneWith("param faint=0");
  const Field reference = fieldOn(allDevices().front(), sceneWith("param faint=1e-320"), false);
  onEachDevice(scene.precision, [&](const auto& device) {
    if (fusesFma(*device, scene.precision) != fusesFma(*allDevices().front(), scene.precision)) return;
    if (!everyDevice && device->info().backend != "cpu") return;
    Appetite sliced = device->appetite();
    sliced.mostSliceSteps = 151;
    CHECK(
        (fieldOn(std::make_shared<ProxyDevice>(device, device->info(), sliced), scene, false) == reference));
  });
}

int passesOver(const Scene& scene) {
  const auto& processor = allDevices().front();
  CHECK(std::ranges::any_of(fieldOn(processor, scene).exponents,
                            [](float exponent) { return std::isinf(exponent); }));
  return passesOn(processor, scene);
}

}  // namespace

TEST_CASE("slopes that take a product out of range between renormalisations change no bit") {
  const std::string precision = GENERATE("precision f64", "precision f32");
  checkAgainstUnbounded("mod(50*r*x, 1) + 0.01", {precision}, true);
  checkAgainstUnbounded("mod(1e12*r*x, 1) + 0.01", {precision});
  checkAgainstUnbounded("1 + 1e-6*r*sin(x)", {precision});
  checkAgainstUnbounded("1 + 1e-30*r*sin(x)", {precision});
}

TEST_CASE("a product that dips among the denormals and comes back loses nothing") {
  // The orbit rests at zero, where each slope is the rate.
  for (const auto& [precision, bits] : {std::pair("precision f64", 184), std::pair("precision f32", 47)}) {
    const Scene scene = typed({"formula r*x", "x0 0", bits > 100 ? "pattern A10B10" : "pattern A5B5",
                               fmt::format("a 1.3*2^-{}", bits), fmt::format("b 1.1*2^{}", bits), precision,
                               "size 1x1", "warmup 0", "iterations 120"});
    onEachDevice(scene.precision, [&](const auto& device) {
      CHECK_THAT(fieldOn(device, scene).at(0, 0), Catch::Matchers::WithinAbs(std::log2(1.3 * 1.1) / 2, 1e-6));
    });
  }
}

TEST_CASE("terms in the rate alone have the same bits when they are worked out once") {
  checkAgainstUnbounded("(3.7 + sin(r)/4)*x*(1 - x) + log(r)/999", {"pattern AAB"}, true);
  checkAgainstUnbounded("(3.7 + sin(r)/4)*x*(1 - x) + log(r)/999", {"pattern A40CB30", "c 2.5"}, true);
  std::string many = "0";
  for (int power = 1; power <= 18; ++power) many = fmt::format("({})*x + cos({}*r)/99", many, power);
  checkAgainstUnbounded("3.7*x*(1 - x)*(0.9 + " + many + ")", {"pattern AABAB"});
}

TEST_CASE("a step's count of operations leaves out the rate's terms and has the slope's product") {
  const auto countOf = [](const char* formula, bool summed) {
    const auto [products, sums] =
        arithmeticIn(traceOfQuickStep(makeJob(formulaScene(formula, 1, 5)).formula->code(), summed, true));
    return std::pair(products, sums);
  };
  // r*x, 1 - x and their product; then r*(1 - x) - r*x, and the product of the slopes.
  CHECK(countOf("r*x*(1-x)", false) == std::pair(2, 1));
  CHECK(countOf("r*x*(1-x)", true) == std::pair(5, 1));
  CHECK(countOf("sqrt(r)*x*(1-x)", true) == std::pair(5, 1));
}

TEST_CASE("a collapse is -inf only when its power has the steps to pass float32's range") {
  // The orbit's logarithm grows by the power at each step, and the slopes' sum is that of the last orbit's.
  for (const double power : {1.1, 1.2, 1.3, 1.4, 2.0}) {
    CAPTURE(power);
    const Scene scene = typed({fmt::format("formula r*x^{}", power), "pattern A", "a 1", "x0 0.5", "size 1x1",
                               "warmup 0", "iterations 480"});
    const double expected = std::log2(power) - (std::pow(power, 480) - 1) / 480;
    const float found = fieldOn(allDevices().front(), scene).at(0, 0);
    if (expected < -0x1p128) {
      CHECK(found == -INFINITY);
    } else {
      CHECK_THAT(found, Catch::Matchers::WithinRel(expected, 1e-6));
    }
  }
}

TEST_CASE("an orbit too deep for an f32's whole numbers has the same bits in any slices") {
  const Scene scene =
      typed({"map ricker", "a 18:20", "b 18:20", "precision f32", "size 8x8", "iterations 3001"});
  const auto& processor = allDevices().front();
  const auto slicedBy = [&](double steps) {
    Appetite appetite = smallAppetite(64, 8, true);
    appetite.mostSliceSteps = steps;
    return fieldOn(std::make_shared<ProxyDevice>(processor, processor->info(), appetite), scene);
  };
  CHECK((slicedBy(397) == slicedBy(20000)));
}

TEST_CASE("orbits that collapse or escape need no second pass") {
  CHECK(passesOver(
            typed({"formula r*x^1.3*(1 - x)", "a 0:1.5", "b 0:1.5", "size 24x24", "iterations 600"})) == 1);
  CHECK(passesOver(typed({"map quartic", "a 0:6", "b 0:6", "size 24x24", "iterations 600"})) == 1);
  CHECK(passesOver(typed(
            {"map henon", "param a=1.42:1.43", "param b=0.3:0.31", "size 24x24", "iterations 600"})) == 1);
}

}  // namespace lyapunov::test
