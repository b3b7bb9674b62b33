#include <fmt/format.h>

#include <cmath>

#include "engine/measure/judge.hpp"
#include "engine/measure/probe.hpp"
#include "engine/scene/maps.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

/// The field must satisfy the textbook loop, and have the same bits in any slices and wherever fma fuses.
void checkSystem(const std::vector<std::string>& options, bool everyDevice) {
  CAPTURE(options);
  const Scene scene = typed(options, {.warmup = 100, .iterations = 700, .size = {9, 7}});
  const Judge judge(makeJob(scene), 63, 1e6);
  const auto& processor = allDevices().front();
  const Field first = fieldOn(processor, scene);
  Appetite sliced = smallAppetite(20, 3, true);
  sliced.mostSliceSteps = 37;
  CHECK((fieldOn(std::make_shared<ProxyDevice>(processor, processor->info(), sliced), scene) == first));
  onEachDevice(scene.precision, [&](const auto& device) {
    if (!everyDevice && device != processor) return;
    const bool sameBits = fusesFma(*device, scene.precision) && fusesFma(*processor, scene.precision);
    for (const int compiled : {1 << 30, 0}) {
      if (compiled == 0 && device->info().backend == "cpu") continue;
      Appetite appetite = device->appetite();
      appetite.mostCompiledOperations = compiled;
      appetite.mostSliceSteps = std::min(appetite.mostSliceSteps, compiled == 0 ? 1e9 : 301);
      const Field field = fieldOn(std::make_shared<ProxyDevice>(device, device->info(), appetite), scene);
      CAPTURE(compiled);
      CHECK_THAT(judge.judge(field).fault, Catch::Matchers::Equals(""));
      if (sameBits) CHECK((field == first));
    }
  });
}

/// The first letters of a pattern that never repeats, by the slopes of an orbit at rest.
std::string lettersOn(const std::shared_ptr<Device>& device, const std::vector<std::string>& options,
                      int from, int count) {
  Scene scene = typed(options, typed({"formula r*x", "x0 0", "a 1", "b 2", "c 4", "size 1x1"}));
  std::string letters;
  for (int step = from; step < from + count; ++step) {
    scene.warmup = step;
    scene.iterations = step + 1;
    letters += static_cast<char>('A' + std::lround(fieldOn(device, scene).at(0, 0)));
  }
  return letters;
}

}  // namespace

TEST_CASE("maps and flows agree with the textbook loop on every device") {
  checkSystem({"map henon", "show exponent2"}, true);
  checkSystem({"map rossler", "dt 0.05", "precision f32"}, true);
  checkSystem({"formula x -> x*exp(r*(1 - x) - y/9); y -> y*exp(r*(1 - y) - x/9)", "a 2:9", "b 2:9"}, true);
}

TEST_CASE("a variable that passes through zero is not taken for one that has underflowed") {
  // x is chaotic, so anything that z lost would grow. The sum is zero at step 64, where the range is checked.
  const auto [step, passes] = GENERATE(std::pair{"z + 1", 1}, std::pair{"z/1e9", 2});
  const std::string precision = GENERATE("f64", "f32");
  const Scene scene = typed({std::string("formula x -> 3.9*x*(1 - x); z -> ") + step, "start z=-64",
                             "start x=0.1:0.9", "precision " + precision},
                            {.warmup = 0, .iterations = 4000, .size = {8, 1}});
  CAPTURE(step, precision);
  CHECK(passesOn(allDevices().front(), scene) == passes);
}

TEST_CASE("a variable that underflows in its first steps climbs back") {
  // The first step takes x down to exp(-700 r), and it returns at r a step.
  const std::string precision = GENERATE("f64", "f32");
  const Scene scene = typed({"formula x -> x*exp(r*(1 - x)); y -> y/2 + 1", "start x=700", "a 1.4:1.6",
                             "b 1.4:1.6", "precision " + precision},
                            {.warmup = 2000, .iterations = 2400, .size = {1, 1}});
  CAPTURE(precision);
  // The slope is 1 - r at x = 1, and exp(r) at 0.
  CHECK_THAT(fieldOn(allDevices().front(), scene).at(0, 0), Catch::Matchers::WithinAbs(-1, 0.02));
}

TEST_CASE("zeros and extremes within a step leave the exponent as mathematics has it") {
  const auto [formula, start, bits] = GENERATE(table<std::string, std::string, double>({
      // The first slope is zero, and the fixed point's is 2 - 2.8.
      {"x -> 2.8*x*(1 - x); y -> y/2 + x", "x=0.5", std::log2(0.8)},
      // The slope underflows with x, and the fixed point's is 1 - 1.8.
      {"x -> x*exp(1.8*(1 - x)); y -> y/2 + x", "x=500", std::log2(0.8)},
      // Products underflow long before the variables do, which die out along a ray.
      {"x -> 0.2*x + 1.2*x*y/(x + y); y -> 0.3*y + x*y/(x + y)", "x=0.1", std::log2(0.8)},
      {"x -> 0.65*sin(x)^2/x", "x=0.1", std::log2(0.65)},
      {"x -> 0.65*sin(x)^2/x + 0*r", "x=0.1", std::log2(0.65)},
      // The sigmoid is flat at the fixed point, -8.
      {"x -> 0.75*x - 2 + 1/(1 + exp(-1000*x)); y -> y/2", "x=-1", std::log2(0.75)},
  }));
  const std::string precision = GENERATE("f64", "f32");
  CAPTURE(formula, precision);
  const Scene scene = typed({"formula " + formula, "start " + start, "precision " + precision},
                            {.warmup = 1500, .iterations = 6000, .size = {1, 1}});
  const Field field = fieldOn(allDevices().front(), scene);
  CHECK_THAT(field.at(0, 0), WithinAbs(bits, 1e-4));
  CHECK_THAT(Judge(makeJob(scene), 1, 1e6).judge(field).fault, Equals(""));
}

TEST_CASE("a system with more numbers than a kernel's arguments hold has them all") {
  std::string sum;
  for (int term = 1; term <= PASSED_UNIFORMS + 4; ++term) sum += fmt::format(" + {}e-6*y", term);
  checkSystem({"formula x -> r*x*(1 - x)" + sum + "; y -> x", "a 2:3.5", "b 2:3.5"}, true);
}

TEST_CASE("a whole spectrum, which takes many registers, builds on every device") {
  const Scene scene =
      typed({"map lorenz", "show exponent3", "dt 0.005"}, {.warmup = 10, .iterations = 90, .size = {3, 2}});
  const Judge judge(makeJob(scene), 6, 1e6);
  onEachDevice(scene.precision, [&](const auto& device) {
    CHECK_THAT(judge.judge(fieldOn(device, scene)).fault, Catch::Matchers::Equals(""));
  });
}

TEST_CASE("each built-in system agrees with the textbook loop, whatever it shows") {
  for (const NamedMap& map : namedMaps()) {
    if (map.settings.empty()) continue;
    for (const char* show : {"exponent", "sum", "dimension", "period", "error"}) {
      checkSystem({"map " + std::string(map.name), std::string("show ") + show, "dt 0.005", "size 5x4"},
                  false);
    }
  }
  checkSystem({"map lorenz", "show exponent2", "dt 0.004"}, false);
  checkSystem({"formula x -> r - x^2 + 0.2*y; y -> x", "pattern AAB", "a 0:1.4", "b 0:1.4", "show period"},
              false);
  checkSystem({"pattern random:AAB", "seed 5", "x0 A/10"}, false);
  checkSystem({"pattern A", "x0 0:1"}, false);
}

TEST_CASE("cycle exit changes no exponent of a system by more than 1e-6") {
  for (const char* show : {"show exponent", "show exponent2"}) {
    const Scene scene =
        typed({"map henon", "param a=0:1.4", "param b=-0.9:0.5", "iterations 3e4", "size 40x30", show});
    const Field whole = fieldOn(allDevices().front(), scene, false);
    const Field skipped = fieldOn(allDevices().front(), scene, true);
    for (std::size_t pixel = 0; pixel < whole.exponents.size(); ++pixel) {
      REQUIRE_THAT(skipped.exponents[pixel], WithinAbs(whole.exponents[pixel], 1e-6));
    }
  }
}

TEST_CASE("Fibonacci's and Thue and Morse's letters are those of their substitutions") {
  for (const auto& [name, afterA, afterB] :
       {std::tuple{"fibonacci", "AB", "A"}, {"thue-morse", "AB", "BA"}}) {
    std::string word = "A";
    while (word.size() < 3'000'000) {
      std::string next;
      for (const char letter : word) next += letter == 'A' ? afterA : afterB;
      word = next;
    }
    const std::vector<std::string> options{std::string("pattern ") + name};
    const Job job = makeJob(typed(options));
    std::string ours(word.size(), 'A');
    for (std::size_t step = 0; step < word.size(); ++step)
      ours[step] = job.pattern[job.placeAt(static_cast<int>(step))];
    CHECK((ours == word));
    onEachDevice(Precision::F64, [&, &word = word](const auto& device) {
      CHECK(lettersOn(device, options, 1000, 20) == word.substr(1000, 20));
    });
  }
}

TEST_CASE("random letters come in their shares, by their seed, and alike on every device") {
  const Job job = makeJob(typed({"pattern random:AAC", "c 3"}));
  int thirds = 0;
  int pairs = 0;
  for (int step = 0; step < 90'000; ++step) {
    thirds += job.placeAt(step) == 2 ? 1 : 0;
    pairs += job.placeAt(step) == 2 && job.placeAt(step + 1) == 2 ? 1 : 0;
  }
  CHECK_THAT(thirds, WithinAbs(30'000, 600));
  CHECK_THAT(pairs, WithinAbs(10'000, 500));
  const std::string letters = lettersOn(allDevices().front(), {"pattern random:ABC", "seed 7"}, 0, 30);
  CHECK(letters != lettersOn(allDevices().front(), {"pattern random:ABC", "seed 8"}, 0, 30));
  onEachDevice(Precision::F64, [&](const auto& device) {
    CHECK(lettersOn(device, {"pattern random:ABC", "seed 7"}, 0, 30) == letters);
  });
}

}  // namespace lyapunov::test
