#include "engine/scene/settings.hpp"

#include "engine/scene/axes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scene.hpp"

namespace lyapunov::test {

TEST_CASE("the settings hold all of a scene, and their texts read back") {
  std::mt19937 random(3);
  for (int trial = 0; trial < 50; ++trial) {
    const Scene scene = randomScene(random);
    Edits edits;
    for (const Setting& setting : sceneSettings()) {
      const Value value = setting.in(scene);
      if (value == Value() || setting.motion == Setting::Motion::Unstored) continue;
      edits[setting.key] = value;
      using enum Setting::Type;
      if (const auto type = setting.access.type; type == Flag || type == Palette || type == Numbers) continue;
      REQUIRE(parseValue(setting, textOf(value)) == value);
    }
    REQUIRE(edited({}, edits) == scene);
  }
}

TEST_CASE("a setting takes its words beside its type") {
  const Setting setting{.key = "steps", .access = {Setting::Type::Count}, .details = {.words = {"auto"}}};
  CHECK(parseValue(setting, " Auto") == Value("auto"));
  CHECK(parseValue(setting, "1e3") == Value(1000));
  CHECK_THROWS_WITH(parseValue(setting, "many"), "steps: 'many' is not a number");
}

TEST_CASE("parameters, the start and constant rates are set alike") {
  Scene scene{.pattern = "ABD", .formula = "k*x", .parameters = {{"k", 1}}};
  for (const NumberName& number : numberNames(scene)) {
    if (number.kind != NumberName::Kind::Rate || number.name == "D") setAmount(scene, number, 0.25);
  }
  CHECK(scene.parameters.at("k") == 0.25);
  CHECK(scene.x0 == 0.25);
  CHECK(scene.rates[3] == 0.25);
}

}  // namespace lyapunov::test
