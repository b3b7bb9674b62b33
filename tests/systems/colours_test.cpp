// The colours of numbers that are not exponents.
#include <set>

#include "engine/colour/colourer.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/scene/following.hpp"
#include "engine/survey/survey.hpp"
#include "tests/support/catch.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {

TEST_CASE("none, escape and each period up to 16 have their own colours, and longer periods share one") {
  const Colourer colourer(typed({"show period"}).palette);
  std::set<std::string> colours{hexOf(colourer.colourOf(INFINITY))};
  for (int period = 0; period <= 17; ++period)
    colours.insert(hexOf(colourer.colourOf(static_cast<float>(period))));
  CHECK(colours.size() == 19);
  CHECK(colourer.colourOf(17) == colourer.colourOf(1000));
}

TEST_CASE("the colours of what is shown are saved, and give way when an exponent is shown again") {
  const std::string show = GENERATE("show period", "show dimension", "show error");
  const Scene henon = typed({"map henon", "iterations 200"}, following({}));
  const Scene scene = surveyed(typed({show}, henon), {{allDevices().front()}});
  CHECK((sceneFromToml(sceneToToml(scene), "saved.toml") == scene));
  CHECK(typed({show}, scene).palette == scene.palette);
  CHECK(typed({"show exponent"}, scene).palette == defaultPalette());
}

TEST_CASE("a dimension's colours run up to the number of variables, in any built-in palette") {
  const Scene henon = typed({"map henon", "show dimension", "iterations 200"}, following({}));
  CHECK(henon.palette.chaos.range == 2);
  CHECK(typed({"range 0:1.5"}, henon).palette.chaos.range == 1.5);
  CHECK(edited(henon, {{"palette", namedPalette("magma")}}).palette.chaos.colours ==
        namedPalette("magma").order.colours);
  CHECK(surveyed(typed({"map arnold"}, henon), {{allDevices().front()}}).palette.chaos.range == 1);
}

}  // namespace lyapunov::test
