#include "engine/survey/survey.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/colour/colourer.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/settings.hpp"
#include "engine/scene/warp.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

constexpr double feigenbaumRate = 3.5699456718709449;

Scene about(const std::string& pattern, double a, double b, double width) {
  return edited(following({}), {{"pattern", pattern},
                                {"a", rangeAbout(a, width)},
                                {"b", rangeAbout(b, width)},
                                {"size", Size{41, 23}}});
}

Scene chosenFor(const Scene& scene, int threads = 0) {
  return surveyed(scene, {{allDevices().front()}, threads});
}

/// Of the ordered pixels, those that are off by more than 5% of the median size, against 16 times the steps.
double wrongShare(const Scene& scene, std::int64_t iterations) {
  Scene longer = scene;
  longer.iterations = 16 * iterations;
  longer.warmup = 8 * iterations;
  const std::vector<float> found = fieldOn(allDevices().front(), scene).exponents;
  const std::vector<float> truth = fieldOn(allDevices().front(), longer).exponents;
  std::vector<float> sizes(truth.size());
  std::ranges::transform(truth, sizes.begin(), [](float exponent) { return std::abs(exponent); });
  std::ranges::sort(sizes);
  double ordered = 0;
  double wrong = 0;
  for (std::size_t pixel = 0; pixel < truth.size(); ++pixel) {
    if (truth[pixel] >= 0) continue;
    ++ordered;
    wrong += std::abs(found[pixel] - truth[pixel]) > 0.05 * sizes[sizes.size() / 2] ? 1 : 0;
  }
  REQUIRE(ordered > 100);
  return wrong / ordered;
}

}  // namespace

TEST_CASE("a deep view gets the iterations that make it true, and colours that show it") {
  const Scene scene = GENERATE(about("AABBABBB", 2.61944, 3.72328, 2.3e-4),
                               about("AB", feigenbaumRate, feigenbaumRate, 1e-5));
  const Scene chosen = chosenFor(scene);
  CHECK(chosen.survey.converged);
  CHECK(wrongShare(scene, chosen.iterations) > 0.5);
  CHECK(wrongShare(chosen, chosen.iterations) <= 0.03);

  // The median ordered pixel lies about half-way along its gradient.
  std::vector<float> order = fieldOn(allDevices().front(), chosen).exponents;
  std::erase_if(order, [](float exponent) { return exponent >= 0; });
  std::ranges::sort(order);
  const Gradient& gradient = chosen.palette.order;
  const double t = -order[order.size() / 2] / gradient.range;
  CHECK_THAT(gradient.contrast * t / (1 + (gradient.contrast - 1) * t), WithinAbs(0.45, 0.1));
}

TEST_CASE("a shallow view keeps 2,000 iterations and the palette's own ranges") {
  for (const char* pattern : {"AB", "AABAB", "BBA"}) {
    const Scene scene = about(pattern, 3, 3, 1.9);
    REQUIRE(needsSurvey(scene));
    Scene chosen = chosenFor(scene);
    CHECK_FALSE(needsSurvey(chosen));
    chosen.survey = scene.survey;
    CHECK((chosen == scene));
  }
}

TEST_CASE("exposure sets in without a jump, and leaves again with none") {
  Scene scene = about("AB", feigenbaumRate, feigenbaumRate, 0.8);
  double before = 1;
  for (double width = 0.8; width > 0.01; width *= 0.95) {
    scene.view = about("AB", feigenbaumRate, feigenbaumRate, width).view;
    scene = chosenFor(scene);
    CAPTURE(width);
    CHECK_THAT(scene.survey.exposure.order / before, WithinAbs(1, 0.25));
    before = scene.survey.exposure.order;
  }
  CHECK(before < 0.5);
  scene.view = {};
  CHECK(chosenFor(scene).palette == defaultPalette());
}

TEST_CASE("neutral, escaping and chaotic views do not run away") {
  Scene rotation = about("AB", 0.5, 0.5, 0.9);
  setFormula(rotation, "mod(x + r, 1)");
  Scene tongues = edited(following({}), {{"map", "circle"}, {"param", Parameters{{"k", 0.6}}}});
  Scene tent = about("AB", 1.5, 1.5, 0.1);
  setFormula(tent, "r*min(x, 1-x)");
  for (const Scene& scene : {rotation, tent, about("AB", 5, 5, 1)}) {
    CAPTURE(scene.formula);
    const Scene chosen = chosenFor(scene);
    CHECK(chosen.iterations == 2000);
    CHECK(chosen.survey.converged);
    CHECK(chosen.palette == defaultPalette());
  }
  CHECK(chosenFor(tongues).iterations <= 16'000);
}

TEST_CASE("a view too deep for the cap says so") {
  const Scene chosen = chosenFor(about("AB", feigenbaumRate, feigenbaumRate, 1e-11));
  CHECK(chosen.iterations == mostAutoIterations);
  CHECK_FALSE(chosen.survey.converged);
}

TEST_CASE("a survey depends on neither the size, the precision nor the threads") {
  const Scene scene = edited(about("AABBABBB", 2.61944, 3.72328, 2e-3),
                             {{"size", Size{160, 90}}, {"rotate", GENERATE(0.0, 30.0)}});
  const Edits larger{{"size", Size{1600, 900}}, {"precision", "f32"}};
  CHECK((chosenFor(edited(scene, larger), 1) == edited(chosenFor(scene), larger)));
}

TEST_CASE("a steeply skewed view is surveyed where it lies, whatever its shape") {
  Scene wide = about("AB", feigenbaumRate, feigenbaumRate, 1);
  wide.view = {rangeAbout(feigenbaumRate, 6.668e-5), rangeAbout(feigenbaumRate, 2.405e-6), -84.90954,
               89.952197};
  wide.size = {1600, 900};
  Scene narrower = wide;
  narrower.size.width = 1587;
  narrower.view = extended(wide.view, 1587.0 / 1600, 1);
  const auto exposure = [](const Scene& scene) {
    return chosenFor(edited(scene, {{"iterations", std::int64_t{32'000}}})).palette.order.range;
  };
  CHECK_THAT(exposure(narrower) / exposure(wide), WithinAbs(1, 0.15));
}

TEST_CASE("numbers that are given are obeyed, and the others still follow") {
  const Scene scene = about("AABBABBB", 2.61944, 3.72328, 2.3e-4);
  const Scene counted = chosenFor(edited(scene, {{"iterations", std::int64_t{30'000}}}));
  CHECK((counted.iterations == 30'000 && counted.warmup == 3000));
  CHECK(counted.palette.order.range < 0.5);

  const Scene ranged = chosenFor(edited(scene, {{"range", Range{-2, 3}}}));
  CHECK((ranged.palette.order.range == 2 && ranged.palette.chaos.range == 3));
  CHECK(ranged.iterations > 8000);

  const Scene warmed = chosenFor(edited(scene, {{"warmup", std::int64_t{50'001}}}));
  CHECK(warmed.warmup == 50'001);
  CHECK(warmed.iterations > 60'000);
}

TEST_CASE("a stop ends a survey") {
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(surveyed(about("AB", 3, 3, 1), {{allDevices().front()}}, source.get_token()), Error);
}

TEST_CASE("relief in a deep view has its cycles summed whole, so that neighbours on one are level") {
  const Scene plain = chosenFor(about("AABBABBB", 2.619445, 3.723285, 2.3e-4));
  Scene lit = plain;
  lit.lighting.relief = 1;
  lit = chosenFor(lit);
  CHECK(lit.iterations == plain.iterations);
  CHECK((lit.iterations - lit.warmup) % 448 == 0);

  const auto roughness = [](Scene scene) {
    scene.view = {rangeAbout(2.619477, 1e-6), rangeAbout(3.723295, 1e-5)};
    scene.size = {64, 1};
    const Field row = fieldOn(allDevices().front(), scene);
    float most = 0;
    for (int x = 2; x < 64; ++x)
      most = std::max(most, std::abs(row.at(x, 0) - 2 * row.at(x - 1, 0) + row.at(x - 2, 0)));
    return most;
  };
  CHECK(roughness(lit) < roughness(plain) / 20);

  lit.lighting.relief = 3;
  CHECK_FALSE(needsSurvey(lit));
}

}  // namespace lyapunov::test
