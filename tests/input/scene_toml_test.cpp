#include "engine/formats/scene_toml.hpp"
#include "engine/scene/figure_settings.hpp"
#include "engine/toml/toml_table.hpp"

#include <bit>
#include <cmath>
#include <locale>
#include <set>

#include "engine/colour/palette_toml.hpp"
#include "engine/io/open.hpp"
#include "engine/io/presets.hpp"
#include "tests/input/refusal.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

constexpr const char* versionOneFile = LYAPUNOV_SOURCE_DIR "/tests/stored/0.1.1/scenes/version-1.toml";

std::string sceneRefusal(const std::string& text) {
  return refusalOf([&] { sceneFromToml(text, "s.toml"); });
}

class GermanNumbers : public std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

}  // namespace

TEST_CASE("a file in format 1 keeps its meaning") {
  const Scene expected{.pattern = "BBBBBBAAAAAAC",
                       .view = {{3.4, 4}, {3.4, 2.5}, 30, -5.5, true},
                       .rates = {std::nullopt, std::nullopt, 3.2},
                       .x0 = 0.1 + 0.2,
                       .warmup = 17,
                       .iterations = 1234,
                       .precision = Precision::F32,
                       .size = {640, 480},
                       .samples = 2,
                       .palette = {{{{255, 195, 0}, {0, 0, 0}}, 8, 1, Curve::Exponential, true},
                                   {{{0, 0, 32}, {0, 64, 255}, {255, 255, 255}}, 0.75, 2.5},
                                   {1, 2, 3},
                                   {253, 254, 255}}};
  CHECK(openScene(versionOneFile).scene == expected);
}

TEST_CASE("any scene reads back as itself") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Scene scene = randomScene(random);
    const std::string text = sceneToToml(scene);
    INFO(text);
    REQUIRE(sceneFromToml(text, "s") == scene);
    REQUIRE(openPalette(paletteToInlineToml(scene.palette)) == scene.palette);
  }
}

TEST_CASE("extreme numbers keep their bits") {
  const double value =
      GENERATE(-0.0, 5e-324, 2.2250738585072014e-308, 1e16, 9007199254740993.0, 1.7976931348623157e308);
  const double read = sceneFromToml(sceneToToml({.x0 = value}), "s").x0;
  CHECK(std::bit_cast<std::uint64_t>(read) == std::bit_cast<std::uint64_t>(value));
}

TEST_CASE("the locale changes nothing") {
  const Scene scene = openScene(versionOneFile).scene;
  const std::string text = sceneToToml(scene);
  const std::locale before = std::locale::global({std::locale::classic(), new GermanNumbers});
  CHECK(sceneToToml(scene) == text);
  CHECK(sceneFromToml(text, "s") == scene);
  std::locale::global(before);
}

TEST_CASE("the largest scene is within the limit of a file") {
  Scene scene;
  scene.pattern.clear();
  while (scene.pattern.size() < maxPatternLength) scene.pattern += "AB";
  scene.palette.order.colours.resize(maxGradientColours);
  scene.palette.chaos.colours.resize(maxGradientColours);
  scene.palette.order.positions.resize(maxGradientColours, tidyPosition(1.0 / 3));
  scene.palette.order.quantiles.resize(maxQuantiles, 1.0 / 3);
  scene.palette.chaos = scene.palette.order;
  scene.morphTo = scene.pattern;
  // A picture carries these as escapes, of six and ten bytes.
  scene.formula = replaced(std::string(formula::maxLength, '.'), ".", "π");
  for (const char* variable : {"u", "v", "w", "x", "y", "z"}) scene.starts[variable] = scene.formula;
  FigureStyle& figure = scene.figure;
  figure.title = figure.xLabel = figure.yLabel = figure.barLabel = figure.diagramLabel =
      replaced(std::string(longestLabel, '.'), ".", "𝜆");
  for (int name = 0; name < formula::maxLength / 3; ++name)
    scene.parameters[fmt::format("p{}", name)] = -1e-100 / 3;
  CHECK(asciiToml(sceneToToml(scene)).size() < maxSceneBytes);
  CHECK_THAT(sceneRefusal("x0 = 0.1\n" + std::string(maxSceneBytes, ' ')), mentions("limit"));
  CHECK_THAT(sceneRefusal(replaced(std::string(30'000, '.'), ".", "a.") + "a = 1"), mentions("limit"));
  const std::string nested = replaced(std::string(3000, '.'), ".", "a.") + "a = [\n{";
  CHECK_THAT(sceneRefusal(replaced(std::string(40, '!'), "!", nested)), mentions("limit"));
}

TEST_CASE("a short file takes defaults, whole numbers and a palette's name") {
  const Scene scene = sceneFromToml("pattern = 'aab'\na = [3, 4]\niterations = 1e6\npalette = 'Grey'", "s");
  CHECK(scene == Scene{.pattern = "AAB",
                       .view = {.a = {3, 4}},
                       .warmup = 100'000,
                       .iterations = 1'000'000,
                       .palette = namedPalette("grey")});
}

TEST_CASE("a size or a range may be written as for its option") {
  CHECK(sceneFromToml("size = '800x600'\na = '3:3.5'", "s") ==
        Scene{.view = {.a = {3, 3.5}}, .size = {800, 600}});
}

TEST_CASE("a scene's palette may be a file beside it") {
  const TempFolder folder;
  const Palette blues = openPalette(folder.write("art/blues.map", "0 0 1\n0 0 200\n").string());
  CHECK(openScene(folder.write("art/s.toml", "palette = 'blues.map'")).scene.palette == blues);
  CHECK(openScene(folder.write("t.toml", "palette = 'art/s.toml'")).scene.palette == blues);
  CHECK_THROWS_WITH(openScene(folder.write("u.toml", "\npalette = 'blues.map'")),
                    mentions("u.toml:2: ") && mentions("blues.map: cannot be read"));
  CHECK_THROWS_WITH(openScene(folder.write("v.toml", "palette = 'v.toml'")),
                    mentions("name each other's palettes"));
}

TEST_CASE("a palette is borrowed only from a scene that has one, complete or not") {
  const TempFolder folder;
  CHECK_THROWS_WITH(openPalette(folder.write("none.toml", "pattern = 'AAB'").string()),
                    mentions("has no palette"));
  CHECK(openPalette(folder.write("c.toml", "pattern = 'ABC'\npalette = 'grey'").string()) ==
        namedPalette("grey"));
}

TEST_CASE("a scene is the same however it was saved") {
  const TempFolder folder;
  const std::string clean = readBytes(versionOneFile);
  const std::string text = GENERATE_COPY(replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean,
                                         replaced(clean, " = ", "\t=\t"), replaced(clean, "\n", "  \n\n\t"));
  CHECK(openScene(folder.write("mes scènes/été 1.TOML", text)).scene == openScene(versionOneFile).scene);
}

TEST_CASE("a bad scene is refused with its file, line and cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"version = 1\n\nitertions = 5",
       "s.toml:3: itertions: there is no such key here; the nearest is iterations"},
      {"[palette.order]\ncolous = ['#000']",
       "s.toml:2: colous: there is no such key here; the nearest is colours"},
      {"future = 1\nversion = 99", "s.toml:2: version: this scene has format 99"},
      {"version = 0", "s.toml:1: version: there is no format 0"},
      {"x0 = 0,25", "a decimal needs a point"},
      {"a = [2,5, 4]", "s.toml:1: a: expected two numbers, not 3; a decimal needs a point"},
      {"a = [2]", "s.toml:1: a: expected two numbers in brackets"},
      {"a = 2:4", "s.toml:1: not valid TOML; write a = [2.0, 4.0]"},
      {"x0 = 0.1\r\nsize = 800x600 # small\r\n", "s.toml:2: not valid TOML; write size = [800, 600]"},
      {"pattern = AB", "write pattern = \"AB\""},
      {"pattern: AB", "write pattern = \"AB\""},
      {"formula = r*x*(1-x)", "write formula = \"r*x*(1-x)\""},
      {"palette = ember", "write palette = \"ember\""},
      {"param = k=2", "write param = { k = 2.0 }"},
      {"x0 = .25", "write x0 = 0.25"},
      {"swap_axes = True", "write swap_axes = true or false"},
      {"zoom = 2", "s.toml:1: zoom: there is no such key here; use one of version, pattern,"},
      {"[palette.order]\ncolours = ['#000']\nsize = [8, 6]", "s.toml:3: size: it follows a [heading]"},
      {"formula = 'k*x'\n[param]\nk = 1\nx0 = 0.2", "s.toml:4: x0: it follows a [heading]"},
      {"x0 = '0,25'", "s.toml:1: x0: '0,25' has a comma"},
      {"\nx0 = nan", "s.toml:2: x0: x0=nan is not a finite"},
      {"\npattern = 'AXB'", "s.toml:2: pattern: 'X' at position 2"},
      {"iterations = 10\nwarmup = 10", "s.toml:2: warmup: 10 leaves none"},
      {"iterations = 2.5", "s.toml:1: iterations: '2.5' is not a whole number"},
      {"size = [4294967297, 1]", "s.toml:1: size: 4294967297 is too large"},
      {"palette = 'nonesuch'", "s.toml:1: palette: 'nonesuch' is not a palette"},
      {"[palette.order]\ncolours = ['red']", "s.toml:2: colours: 'red' is not a colour"},
      {"[palette.order]\ncolours = []", "s.toml:2: colours: expected a list"},
      {"[palette.order]\ncolours = ['#000']", "chaos: it is missing"},
      {"[palette.order]\ncolours = ['#000']\ncurve = 'odd'", "s.toml:3: curve: 'odd' is not a curve"},
      {"x0 = 0.1\nx0 = 0.2", "s.toml:2: not valid TOML: "},
      {"# nothing\n", "s.toml: it holds no scene"},
  }));
  CHECK_THAT(sceneRefusal(text), mentions(message));
}

TEST_CASE("a mistyped scene is valid or is refused by name") {
  std::mt19937 random(2);
  const std::string clean = readBytes(versionOneFile);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const std::string text = mistyped(clean, random);
    INFO(text);
    const std::string refusal = refusalOf([&] { validate(sceneFromToml(text, "s.toml")); });
    REQUIRE((refusal.empty() || refusal.starts_with("s.toml:")));
    refused += refusal.empty() ? 0 : 1;
  }
  CHECK((refused > 1000 && refused < 2000));
}

TEST_CASE("there are at least twelve different presets, each described") {
  std::set<std::string> texts;
  for (const Preset& preset : presets()) {
    CHECK_FALSE(preset.description.empty());
    CHECK(presetScene(preset.name) == preset.scene);
    CHECK(texts.insert(sceneToToml(preset.scene)).second);
  }
  CHECK(texts.size() >= 12);
  CHECK_THROWS_WITH(presetScene("swalow"), mentions("nearest is swallow"));
}

TEST_CASE("the well-known views are presets") {
  const auto [name, pattern, view] = GENERATE(table<std::string, std::string, View>({
      {"classic", "AB", {{2, 4}, {2, 4}}},
      {"aabab", "AABAB", {{2, 4}, {2, 4}}},
      {"swallow", "AB", {{3.81, 3.87}, {3.81, 3.87}}},
      {"Zircon-Zity", "BBBBBBAAAAAA", {{3.4, 4}, {2.5, 3.4}}},
      {"jellyfish", "BBABA", {{3.8225, 3.8711}, {3.8218, 3.8607}}},
  }));
  CHECK(presetScene(name).pattern == pattern);
  CHECK(presetScene(name).view == view);
}

}  // namespace lyapunov::test
