#include <cmath>
#include <nlohmann/json.hpp>

#include "app/program/command_line.hpp"
#include "engine/base/version.hpp"
#include "engine/formats/npy.hpp"
#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "engine/io/presets.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/settings.hpp"
#include "tests/cli/shell.hpp"
#include "tests/support/random_scene.hpp"

namespace lyapunov::test {
namespace {

Scene sceneOfOptions(const std::string& options) {
  const TempFolder folder;
  succeed(folder, "lyapunov render " + options + " -o s.toml");
  return openScene(folder / "s.toml").scene;
}

}  // namespace

TEST_CASE("render draws the definition, with A upwards and B across") {
  const TempFolder folder;
  const std::string common = "lyapunov render --a 1.1:1.5 --b 2.2:2.8 --size 3x2 --x0 0.3 ";
  succeed(folder, common + "--pattern A -o a.npy");
  succeed(folder, common + "--pattern b -o b.npy");
  CHECK_THAT(readNpy(folder / "a.npy").at(2, 0), WithinAbs(std::log2(2 - 1.4), 1e-6));
  CHECK_THAT(readNpy(folder / "b.npy").at(2, 0), WithinAbs(std::log2(2.7 - 2), 1e-6));
}

TEST_CASE("render reports its device, size, time and speed") {
  const TempFolder folder;
  CHECK_THAT(succeed(folder, "lyapunov render --size 16x8 -o a.png"),
             mentions("16x8") && mentions("cpu:0") && mentions("s in all") && mentions("effective mis"));
  CHECK_THAT(succeed(folder, "lyapunov render --size 16x8 --no-cycle-exit -o a.png"),
             mentions(" mis") && !mentions("effective"));
}

TEST_CASE("a JSON report is one object and nothing else") {
  const TempFolder folder;
  const auto json = nlohmann::json::parse(succeed(folder, "lyapunov render --size 16x8 --x0 0.1 --json"));
  CHECK(json.at("backend") == "cpu");
  CHECK(json.at("device").is_string());
  CHECK(json.at("cycle_exit") == true);
  CHECK(json.at("version") == version());
  CHECK(json.at("scene").at("x0") == 0.1);
  for (const char* phase : {"prepare", "upload", "compute", "read", "colour", "write"}) {
    CHECK(json.at("seconds").at(phase) <= json.at("seconds").at("total"));
  }
  const double seconds = json.at("seconds").at("compute");
  CHECK_THAT(json.at("mis").get<double>(), WithinRel(16 * 8 * 2000 / seconds / 1e6, 1e-9));
  CHECK(folder.names().empty());
}

TEST_CASE("options edit the scene") {
  CHECK(sceneOfOptions("") == following({}));
  CHECK(sceneOfOptions("--a -2:4 --b=4:-1e-1 --rotate -30 --swap-axes").view ==
        View{{-2, 4}, {4, -0.1}, -30, 0, true});
  CHECK(sceneOfOptions("--iterations 1e6").warmup == 100'000);
  CHECK(sceneOfOptions("--iterations 5").warmup == 1);
  CHECK(sceneOfOptions("--warmup 7 --iterations 500").warmup == 7);
  CHECK(sceneOfOptions("--x0 0.1 --x0 0.2").x0 == 0.2);
  CHECK(sceneOfOptions("--preset swallow --size 30x70").view == presetScene("swallow").view);
  CHECK(sceneOfOptions("--size 960x1080 --fit crop").view == View{{2, 4}, {2.5, 3.5}});

  const Palette palette = sceneOfOptions("--palette grey --range -3:0.5 --contrast 2").palette;
  CHECK(palette.order.colours == namedPalette("grey").order.colours);
  CHECK((palette.order.range == 3 && palette.chaos.range == 0.5));
  CHECK((palette.order.contrast == 2 && palette.chaos.contrast == 2));
}

TEST_CASE("a picture's own scene draws it again") {
  const TempFolder folder;
  const std::string input = GENERATE("'é 1.PNG'", "old.tif", "old.toml");
  succeed(folder,
          "lyapunov render --preset jellyfish --size 33x21 --rotate 10 --samples 2 -o first.png -o " + input);
  succeed(folder, "lyapunov render " + input + " -o again.png");
  CHECK(folder.read("again.png") == folder.read("first.png"));
}

TEST_CASE("a palette comes from a map file or from another picture") {
  const TempFolder folder;
  folder.write("Two.MAP", "1 2 3\r\n4 5 6\r\n");
  succeed(folder, "lyapunov render --palette Two.MAP --size 4x4 -o a.png");
  succeed(folder, "lyapunov render --palette a.png -o b.toml");
  CHECK(openScene(folder / "b.toml").scene.palette.order.colours == std::vector<Rgb>{{4, 5, 6}});
}

TEST_CASE("a Fractint entry is drawn in its colours, with a warning for what is not") {
  const TempFolder folder;
  // All of this view is near the fixed point of r = 2.5, where 2^λ is a half and the index 128.
  folder.write("f.par", "E { type=lyapunov center-mag=2.5/2.5/1e4 params=0/1 colors=000<126>0000z0000 }");
  const Finished finished = shell(folder, "lyapunov render f.par --size 1x1 -o e.png");
  CHECK(finished.status == 0);
  CHECK_THAT(finished.err, mentions("warning: f.par:1: params") && mentions("random"));
  CHECK(readPng(folder / "e.png").bytes == std::vector<std::uint8_t>{0, 255, 0});
}

TEST_CASE("with no -o, no file is ever replaced") {
  const TempFolder folder;
  succeed(folder, "lyapunov render --size 8x8");
  const std::string first = folder.read("lyapunov.png");
  CHECK_THAT(succeed(folder, "lyapunov render lyapunov.png --size 9x9"), mentions("lyapunov-2.png"));
  CHECK(folder.read("lyapunov.png") == first);
  CHECK(readPng(folder / "lyapunov-2.png").size == Size{9, 9});
}

TEST_CASE("a scene's command line gives that scene through a shell", "[linux]") {
  CHECK(commandLine({}) == "lyapunov render --pattern AB --a 2:4 --b 2:4 --iterations 2000 --range -5:1");
  const TempFolder folder;
  std::mt19937 random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const Scene scene = randomScene(random);
    succeed(folder, commandLine(scene) + " -o s.toml");
    REQUIRE(openScene(folder / "s.toml").scene == scene);
  }
  const std::string awkward = "it's $HOME `a` \"b\" \\ * ~\n";
  CHECK(succeed(folder, "printf %s " + shellWord(awkward)) == awkward);
}

TEST_CASE("a system's command line gives that scene, whatever its axes") {
  const TempFolder folder;
  for (const Edits& edits :
       {Edits{{"map", "henon"}, {"show", "period"}}, Edits{{"map", "henon"}, {"swap_axes", true}},
        Edits{{"map", "standard"}}, Edits{{"map", "rossler"}, {"dt", 0.05}},
        Edits{{"pattern", "fibonacci"}, {"a", 3.3}, {"x0", Range{0, 1}}}}) {
    const Scene scene = edited({}, edits);
    CAPTURE(commandLine(scene));
    succeed(folder, commandLine(scene) + " -o s.toml");
    CHECK(openScene(folder / "s.toml").scene == scene);
  }
}

TEST_CASE("a deep view is surveyed, and its picture is drawn again with the numbers chosen", "[linux]") {
  const TempFolder folder;
  const std::string deep =
      "lyapunov render --pattern AABBABBB --a 2.61933:2.61956 --b 3.72317:3.7234 --size 40x30 ";
  const std::string report = succeed(folder, deep + "-o auto.png -o auto.npy");
  const std::size_t options = report.find("--iterations");
  REQUIRE(options != std::string::npos);
  succeed(folder,
          deep + report.substr(options, report.find('\n', options) - options) + " -o given.npy -o given.png");
  succeed(folder, deep + "--iterations 2000 -o short.npy");
  succeed(folder,
          "lyapunov render auto.png -o again.png && lyapunov verify given.png --against auto.npy --backend "
          "cpu:0");
  CHECK(folder.read("given.npy") == folder.read("auto.npy"));
  CHECK(folder.read("short.npy") != folder.read("auto.npy"));
  CHECK(folder.read("again.png") == folder.read("auto.png"));
  CHECK_THAT(
      succeed(folder,
              "lyapunov render --a 3.56994567186:3.56994567188 --b 3.56994567186:3.56994567188 -o x.toml"),
      mentions("has not converged"));
}

TEST_CASE("the program describes itself") {
  const TempFolder folder;
  CHECK_THAT(succeed(folder, "lyapunov --version"), mentions(std::string(version())) && mentions("cpu"));
  CHECK_THAT(succeed(folder, "lyapunov --help"), mentions("render") && mentions("presets"));
  CHECK_THAT(succeed(folder, "lyapunov render --help=all"), mentions("--iterations auto"));
  CHECK_THAT(succeed(folder, "lyapunov presets"), mentions("zircon-zity") && mentions("grey"));
  CHECK(nlohmann::json::parse(succeed(folder, "lyapunov presets --json")).at("presets").size() ==
        presets().size());
}

TEST_CASE("auto samples go with the scene into files, films and verify, and leave the field alone",
          "[linux]") {
  const TempFolder folder;
  const std::string render = "lyapunov render --preset swallow --size 64x36 --relief 1 --backend cpu ";
  CHECK_THAT(succeed(folder, render + "--samples AUTO -o auto.png -o auto.npy"), mentions("samples a pixel"));
  succeed(folder, render + "-o one.png -o one.npy && cmp one.npy auto.npy && ! cmp -s one.png auto.png");
  succeed(folder,
          "lyapunov render auto.png --backend cpu --threads 1 -o again.png && cmp auto.png again.png");
  succeed(folder, "lyapunov render auto.png --samples 1 --backend cpu -o back.png && cmp one.png back.png");
  succeed(folder, "lyapunov render auto.png --light-angle 300 -o turned.toml");
  succeed(folder, "lyapunov animate auto.png turned.toml --frames 3 --backend cpu -o f%d.png");
  succeed(folder, "lyapunov render auto.png --light-angle 210 -o middle.toml");
  CHECK_THAT(succeed(folder, "lyapunov verify middle.toml --against f1.png --backend cpu:0"),
             mentions("pass"));
  CHECK(shell(folder,
              "lyapunov verify --preset swallow --size 64x36 --relief 1 --against auto.png --backend cpu:0")
            .status == 1);
}

}  // namespace lyapunov::test
