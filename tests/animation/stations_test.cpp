#include <cmath>

#include "backends/backends.hpp"
#include "engine/animation/animation.hpp"
#include "engine/survey/survey.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

/// About the logistic map's onset of chaos.
Scene onset(double span, double shift = 0) {
  const Range range = rangeAbout(3.5699456718709449 + shift, span);
  return {.view = {range, range}, .size = {48, 27}};
}

Animation surveyedFilm(std::vector<Scene> keyframes, int frames) {
  Animation animation(std::move(keyframes), {.frames = frames});
  animation.survey({0, frames - 1}, chooseCrew("cpu", Precision::F64));
  return animation;
}

}  // namespace

TEST_CASE("fixed counts and ranges move geometrically, with no survey") {
  Scene deep = onset(1e-6);
  deep.iterations = 32000;
  deep.palette.order.range = 5e-4;
  const Animation animation = surveyedFilm({onset(1), deep}, 5);
  CHECK(animation.findings().legs.at(0).empty());
  for (int frame = 0; frame < 5; ++frame) {
    CHECK(animation.sceneAt(frame).iterations == 2000 << frame);
    CHECK_THAT(animation.sceneAt(frame).palette.order.range, WithinRel(5 * std::pow(0.1, frame), 1e-14));
  }
}

TEST_CASE("a film under relief sums whole cycles between its keyframes") {
  Scene first = following({.size = {16, 9}, .lighting = {.relief = 1}});
  first.pattern = "AABBABBB";
  first.view = {rangeAbout(2.619445, 2.3e-4), rangeAbout(3.723285, 2.3e-4)};
  Scene last = first;
  last.view = {rangeAbout(2.619445, 1e-4), rangeAbout(3.723285, 1e-4)};
  const Animation animation = surveyedFilm({first, last}, 7);
  for (int frame = 0; frame < 7; ++frame) {
    const Scene scene = animation.sceneAt(frame);
    CHECK((scene.iterations - scene.warmup) % 224 == 0);
  }
}

TEST_CASE("exposure and iterations follow a zoom smoothly, up to a keyframe that follows or is fixed") {
  const Crew processor = chooseCrew("cpu", Precision::F64);
  Scene deep = following(onset(1));
  deep.view = onset(1e-3).view;
  const Scene still = surveyed(deep, processor);
  Scene fixed = still;
  fixed.survey = {};
  const bool follows = GENERATE(true, false);
  const Animation animation = surveyedFilm({following(onset(0.8)), follows ? deep : fixed}, 100);
  CHECK(animation.sceneAt(99) == (follows ? still : fixed));
  for (int frame = 1; frame < 100; ++frame) {
    CAPTURE(follows, frame);
    Scene scene = animation.sceneAt(frame);
    CHECK_FALSE(needsSurvey(scene));
    CHECK_THAT(scene.palette.order.range, WithinRel(animation.sceneAt(frame - 1).palette.order.range, 0.1));
    if (frame % 20 != 0) continue;
    Scene alone = following(onset(1));
    alone.view = scene.view;
    alone = surveyed(alone, processor);
    // The stills' own exposure swings by a factor of 2 with each doubling of the period, and the film must
    // not.
    CHECK(std::abs(std::log2(scene.palette.order.range / alone.palette.order.range)) < 1);
    CHECK(scene.palette.order.range <= animation.sceneAt(frame - 1).palette.order.range);
    CHECK(scene.iterations * 2 >= alone.iterations);
  }
}

TEST_CASE("a deep region between two shallow keyframes is exposed") {
  const Animation animation = surveyedFilm({following(onset(0.02, -0.04)), following(onset(0.02, 0.04))}, 61);
  CHECK(animation.sceneAt(0).survey.exposure == Exposure{});
  CHECK(animation.sceneAt(30).survey.exposure.order < 0.5);
  CHECK(animation.sceneAt(30).iterations > 2000);
}

TEST_CASE(
    "a lone station neither pumps the exposure nor starves the count, and says if it has not converged") {
  Animation animation({following(onset(1)), following(onset(0.5))}, {.frames = 41});
  const Station usual{2000, 200};
  animation.adopt({{usual, usual}, {{usual, usual, {1000, 100, {0.1, 0.1}, false}, usual, usual}}});
  CHECK(animation.sceneAt(20).palette == defaultPalette());
  CHECK(animation.sceneAt(20).iterations == 2000);
  CHECK_FALSE(animation.sceneAt(20).survey.converged);
  const std::vector<FrameRange> runs = animation.unconverged({0, 40});
  REQUIRE(runs.size() == 1);
  CHECK(runs[0].first == 10);
  CHECK(runs[0].last == 29);
}

}  // namespace lyapunov::test
