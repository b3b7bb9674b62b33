// Which scenes are surveyed, and what they remember of it.
#include "engine/formats/scene_toml.hpp"
#include "engine/io/presets.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/maps.hpp"
#include "engine/scene/settings.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

/// As a survey would leave a deep view.
Scene deepScene() {
  Scene scene = following({.view = {{3.5, 3.5001}, {3.6, 3.6001}}});
  setAutoIterations(scene, 64'000);
  setExposure(scene, {0.0123, 0.0456});
  return scene;
}

Scene reread(std::string text, const std::string& from, const std::string& to) {
  REQUIRE(text.find(from) != std::string::npos);
  return sceneFromToml(text.replace(text.find(from), from.size(), to), "edited.toml");
}

}  // namespace

TEST_CASE("a saved scene keeps its numbers until its view or system changes") {
  Scene scene = deepScene();
  scene.survey.converged = false;
  CHECK((sceneFromToml(sceneToToml(scene), "deep.toml") == scene));
  CHECK_FALSE(needsSurvey(edited(
      scene, {{"size", Size{99, 77}}, {"samples", std::int64_t{2}}, {"palette", namedPalette("ink")}})));
  for (const Edits& edits :
       {Edits{{"a", Range{3, 4}}}, Edits{{"rotate", 1.0}}, Edits{{"pattern", "BA"}}, Edits{{"x0", 0.3}},
        Edits{{"formula", "r*sin(x)"}}, Edits{{"iterations", "auto"}}}) {
    CAPTURE(edits.begin()->first);
    CHECK(needsSurvey(edited(scene, edits)));
  }
}

TEST_CASE("a stamp is FNV-1a of the settings that are not at their defaults") {
  CHECK(viewStamp({}) == 0xcbf29ce484222325);
  CHECK(viewStamp({.pattern = "BA"}) == 0x3c6019bb3f56314e);
}

TEST_CASE("a view that is edited in the file is surveyed again, and a count that is edited is obeyed") {
  const std::string text = sceneToToml(deepScene());
  CHECK(needsSurvey(reread(text, "3.5001", "3.6")));
  const Scene counted = reread(text, "iterations = 64000", "iterations = 70000");
  CHECK(counted.iterations == 70'000);
  CHECK_FALSE(counted.survey.iterations);
  CHECK(counted.survey.range);
}

TEST_CASE("absent numbers are fixed in version 1, and follow the view from version 2") {
  CHECK_FALSE(sceneFromToml("a = [3, 3.1]", "one.toml").survey.any());
  CHECK_FALSE(sceneFromToml("version = 1\na = [3, 3.1]", "one.toml").survey.any());
  CHECK(needsSurvey(sceneFromToml("iterations = 'auto'", "one.toml")));
  const SurveyMark second = sceneFromToml("version = 2\na = [3, 3.1]\npalette = 'ink'", "two.toml").survey;
  CHECK((second.iterations && second.warmup && second.range));
  CHECK_FALSE(sceneFromToml(sceneToToml({}), "fixed.toml").survey.any());
}

TEST_CASE("presets and the maps' own views keep their numbers, and follow from there") {
  for (const Preset& preset : presets()) {
    CHECK((preset.scene.survey.iterations && preset.scene.survey.range));
    CHECK_FALSE(needsSurvey(preset.scene));
    CHECK(preset.scene.survey.exposure == Exposure{});
  }
  const Scene tent = edited(deepScene(), {{"map", "tent"}});
  CHECK((tent.iterations == 2000 && tent.warmup == 200 && tent.palette == defaultPalette()));
  CHECK_FALSE(needsSurvey(tent));
  CHECK(needsSurvey(edited(deepScene(), {{"map", "tent"}, {"pattern", "AAB"}})));
}

TEST_CASE("a new palette is exposed as the old one was, unless it was fitted by hand") {
  const Scene inked = edited(deepScene(), {{"palette", namedPalette("ink")}});
  CHECK_THAT(inked.palette.order.range, WithinRel(0.0123 * namedPalette("ink").order.range, 1e-11));
  CHECK(ownPalette(inked) == namedPalette("ink"));

  const Scene fitted = edited(deepScene(), {{"palette", inked.palette}});
  CHECK(fitted.palette == inked.palette);
  CHECK_FALSE(fitted.survey.range);
  // Told to follow, it is not exposed twice.
  CHECK(ownPalette(edited(fitted, {{"range", "auto"}})).order.range > 1);
}

TEST_CASE("a new shape keeps the numbers that were chosen, and they still follow the view") {
  const Edits print{{"size", Size{100, 141}}, {"fit", std::string(GENERATE("stretch", "crop", "extend"))}};
  const Scene proof = deepScene();
  const Scene scene = edited(proof, print);
  CHECK_FALSE(needsSurvey(scene));
  CHECK((scene.iterations == proof.iterations && scene.warmup == proof.warmup));
  CHECK(scene.palette == proof.palette);
  CHECK(needsSurvey(edited(scene, {{"a", Range{3, 4}}})));
  for (Edits edits : {Edits{{"a", Range{3, 4}}}, Edits{{"pattern", "BA"}}, Edits{{"iterations", "auto"}},
                      Edits{{"range", "auto"}}}) {
    CAPTURE(edits.begin()->first);
    edits.insert(print.begin(), print.end());
    CHECK(needsSurvey(edited(proof, edits)));
  }
}

}  // namespace lyapunov::test
