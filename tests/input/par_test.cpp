#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "engine/io/open.hpp"
#include "engine/numerics/reference.hpp"
#include "tests/input/refusal.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

const std::string twoEntries = R"(; Made for these tests.
Other { type=mandel corners=-2/2/-1.5/1.5 }

First { ; a comment with a { brace
  reset=2004 type=lyapunov corners=3/3.8/3.1/3.7
  params=5/0.25 maxiter=21 inside=2
  colors=000z00<2>0z\
    0_`a
}
Second { reset type=lyapunov center-mag=3.5/3.5/4/1.2/20/10 colors=@sunset }
)";

OpenedScene openEntry(const std::string& settings, Size screen = {40, 30}) {
  const TempFolder folder;
  return openScene(folder.write("f.par", "E { type=lyapunov inside=0 " + settings + " }"),
                   {.parScreen = screen});
}

using Colours = std::vector<Rgb>;

/// From number 0, for an entry with inside=0.
Colours firstColours(const Scene& scene, int count) {
  REQUIRE(scene.palette.order.colours.size() == 255);
  Colours colours = scene.palette.chaos.colours;
  std::copy_n(scene.palette.order.colours.begin(), count - 1, std::back_inserter(colours));
  return colours;
}

/// (x, y) is where Fractint puts the pixel, with x horizontal.
void checkPixel(const Scene& scene, int column, int row, double x, double y) {
  const Rates rates = Grid(scene.view, scene.size).atPixel(column, row);
  CHECK_THAT(scene.view.swapAxes ? rates.a : rates.b, WithinAbs(x, 1e-13));
  CHECK_THAT(scene.view.swapAxes ? rates.b : rates.a, WithinAbs(y, 1e-13));
}

}  // namespace

TEST_CASE("the order's binary digits spell the pattern") {
  CHECK(openEntry("params=0/0.5").scene.pattern == "AB");
  CHECK(openEntry("params=1/0.5").scene.pattern == "AAB");
  CHECK(openEntry("params=5/0.5").scene.pattern == "AABAB");
  CHECK(openEntry("reset=1732 params=65537/0.5").scene.pattern == "AA" + std::string(15, 'B') + "AB");
  CHECK(openEntry("reset=1731 params=65537/0.5").scene.pattern == "AAB");
}

TEST_CASE("releases before 1732 have a horizontal") {
  CHECK(openEntry("reset").scene.view.swapAxes);
  CHECK(openEntry("reset=1731").scene.view.swapAxes);
  CHECK_FALSE(openEntry("reset=1732").scene.view.swapAxes);
  CHECK_FALSE(openEntry("reset=1/2").scene.view.swapAxes);
  CHECK_FALSE(openEntry("").scene.view.swapAxes);
}

TEST_CASE("an imported orbit gives the exponent of Fractint's loop") {
  const int filter = GENERATE(0, 3);
  const Scene scene = openEntry(fmt::format("params=5/0.25/{} maxiter=9", filter)).scene;
  const double a = 3.3;
  const double b = 3.75;
  double x = 0.25;
  double sum = 0;
  for (int round = filter == 0 ? -4 : -filter; round < 4; ++round) {
    for (const double rate : {a, a, b, a, b}) {
      x = rate * x * (1 - x);
      if (round >= 0) sum += std::log2(std::abs(rate - 2 * rate * x));
    }
  }
  CHECK_THAT(referenceExponent(makeJob(scene), {a, b}), WithinAbs(sum / 20, 1e-10));
  CHECK(openEntry("").scene.iterations == 2 * 150 + 1);
}

TEST_CASE("corners are the centres of the outermost pixels") {
  const std::string reset = GENERATE("reset=1730 ", "reset=2004 ");
  const Scene upright = openEntry(reset + "corners=2/3/2.5/3.5").scene;
  checkPixel(upright, 0, 0, 2, 3.5);
  checkPixel(upright, 39, 29, 3, 2.5);
  CHECK((upright.view.rotation == 0 && upright.view.skew == 0));

  const Scene leaning = openEntry(reset + "corners=3.9/2.2/3.6/3/3.5/2.1").scene;
  checkPixel(leaning, 0, 0, 3.9, 3);
  checkPixel(leaning, 39, 29, 2.2, 3.6);
  checkPixel(leaning, 0, 29, 3.5, 2.1);
}

TEST_CASE("a view within 2% of 4:3 is made 4:3") {
  checkPixel(openEntry("corners=2/2.81/3/3.6").scene, 0, 0, 2.005, 3.6);
  checkPixel(openEntry("corners=2/2.82/3/3.6").scene, 0, 0, 2, 3.6);
}

TEST_CASE("center-mag gives height, width, rotation and skew") {
  checkPixel(openEntry("center-mag=3/2/10").scene, 0, 0, 3 - 0.4 / 3, 2.1);
  checkPixel(openEntry("center-mag=3/2/10/-2").scene, 0, 0, 3 + 0.2 / 3, 2.1);
  checkPixel(openEntry("center-mag=3/2/10/1/90").scene, 0, 0, 3.1, 2 + 0.4 / 3);
  checkPixel(openEntry("center-mag=3/2/10/1/0/45").scene, 0, 0, 3.1 - 0.4 / 3, 2.1);
  checkPixel(openEntry("center-mag=3/2/10/1/180/45").scene, 0, 29, 3.1 + 0.4 / 3, 2.1);
}

TEST_CASE("colours are six-bit digits with shades between them, and white is 255") {
  CHECK(firstColours(openEntry("colors=09Az00<2>0z0_`a").scene, 7) == Colours{{0, 36, 40},
                                                                              {255, 0, 0},
                                                                              {170, 85, 0},
                                                                              {85, 170, 0},
                                                                              {0, 255, 0},
                                                                              {146, 150, 154},
                                                                              {162, 162, 162}});
  CHECK(firstColours(openEntry("colors=000<3>111").scene, 4) ==
        Colours{{0, 0, 0}, {0, 0, 0}, {4, 4, 4}, {4, 4, 4}});
  for (const std::string bad :
       {"00", "00!", "<2>000", "000<2>", "000<2", "000<-1>000", "000<255>000", "#12", "#12345", "#12345g"}) {
    CHECK_THROWS_WITH(openEntry("colors=" + bad), mentions("f.par:1: colors: "));
  }
}

TEST_CASE("Iterated Dynamics has eight-bit colours from 1.3.1") {
  for (const std::string release : {"", "2004", "101", "1", "1/3", "1/3/0"}) {
    CHECK(firstColours(openEntry("colors=zzz reset=" + release).scene, 1) == Colours{{255, 255, 255}});
  }
  for (const std::string release : {"1/3/1", "1/3/2"}) {
    CHECK(firstColours(openEntry("colors=zzz000<3>111 reset=" + release).scene, 4) ==
          Colours{{252, 252, 252}, {0, 0, 0}, {1, 1, 1}, {2, 2, 2}});
  }
  for (const std::string release : {"1/3/3", "1/4", "1/5", "2"}) {
    CHECK(firstColours(openEntry("colors=zzz000<3>111 reset=" + release).scene, 4) ==
          Colours{{255, 255, 255}, {0, 0, 0}, {1, 1, 1}, {2, 2, 2}});
    CHECK(firstColours(openEntry("reset=" + release).scene, 2)[1] == Rgb{0, 0, 170});
  }
  CHECK(firstColours(openEntry("reset=1/3/2").scene, 2)[1] == Rgb{0, 0, 168});
  CHECK(firstColours(openEntry("reset=2004 colors=#FC0080#010203<2>#04080c").scene, 4) ==
        Colours{{252, 0, 128}, {1, 2, 3}, {2, 4, 6}, {3, 6, 9}});
}

TEST_CASE("chaos has colour 1, but for the earliest Fractint and the latest Iterated Dynamics") {
  const auto [settings, number] = GENERATE(table<std::string, int>({{"", 1},
                                                                    {"reset=2004", 1},
                                                                    {"reset=1731", 1},
                                                                    {"reset=2004 inside=0", 0},
                                                                    {"reset=1730", 0},
                                                                    {"reset", 0},
                                                                    {"reset=1730 inside=1", 0},
                                                                    {"reset=1730 inside=2", 2},
                                                                    {"reset=1730 inside=bof60", 1},
                                                                    {"reset=100", 1},
                                                                    {"reset=1/3/2", 1},
                                                                    {"reset=1/4", 0},
                                                                    {"reset=1/5 inside=1", 1}}));
  INFO(settings);
  const TempFolder folder;
  const Palette palette =
      openScene(folder.write("f.par", "E { type=lyapunov " + settings + " colors=#000000#010000#020000 }"))
          .scene.palette;
  CHECK(palette.chaos.colours.at(0).red == number);
  CHECK(palette.plusInfinity.red == number);
}

TEST_CASE("an entry's map is padded with grey, and reaches 255 if it has six bits") {
  const TempFolder folder;
  const auto coloursOf = [&](const std::string& release, const std::string& map) {
    folder.write("m.map", map);
    return firstColours(
        openScene(folder.write("f.par", "E { type=lyapunov inside=0 map=m reset=" + release + " }")).scene,
        3);
  };
  CHECK(coloursOf("2004", "0 84 168\n252 0 0") == Colours{{0, 85, 170}, {255, 0, 0}, {162, 162, 162}});
  CHECK(coloursOf("2004", "1 84 168\n252 0 0") == Colours{{1, 84, 168}, {252, 0, 0}, {162, 162, 162}});
  CHECK(coloursOf("1/4", "0 84 168\n252 0 0") == Colours{{0, 84, 168}, {252, 0, 0}, {40, 40, 40}});
}

TEST_CASE("an entry with no colours has a VGA card's") {
  const Colours colours = firstColours(openEntry("").scene, 256);
  CHECK(colours[1] == Rgb{0, 0, 170});
  CHECK(colours[6] == Rgb{170, 85, 0});
  CHECK(colours[14] == Rgb{255, 255, 85});
  CHECK(colours[32] == Rgb{0, 0, 255});
  CHECK(colours[40] == Rgb{255, 0, 0});
  CHECK(colours[48] == Rgb{0, 255, 0});
  CHECK(colours[247] == Rgb{44, 48, 65});
  CHECK(colours[255] == Rgb{0, 0, 0});
}

TEST_CASE("entries are chosen by name, and listed if none is") {
  const TempFolder folder;
  const auto file = folder.write("f.par", twoEntries);
  CHECK(entryNames(file) == std::vector<std::string>{"First", "Second"});
  CHECK_THROWS_WITH(openScene(file), mentions("First, Second"));
  CHECK_THROWS_WITH(openScene(file, {"Other"}), mentions("no Lyapunov entry 'Other'"));

  const OpenedScene opened = openScene(file, {"fIRST"});
  const Scene& scene = opened.scene;
  const std::vector<std::string>& notes = opened.notes;
  CHECK(notes.empty());
  CHECK(scene.size == Size{1440, 1080});
  CHECK(scene.palette.order.colours[3] == Rgb{0, 255, 0});
  CHECK(scene.palette.chaos.colours == std::vector<Rgb>{{170, 85, 0}});
}

TEST_CASE("a palette file is found beside the entry in any case, or missed aloud") {
  const TempFolder folder;
  const auto file = folder.write("f.par", twoEntries);
  CHECK_THAT(openScene(file, {"Second"}).notes.at(0), mentions("f.par:10: colors: the palette sunset"));
  folder.write("SUNSET.MAP", "1 2 3\n4 5 6\n");
  CHECK(openScene(file, {"Second"}).scene.palette.order.colours[0] == Rgb{4, 5, 6});
}

TEST_CASE("an entry lends its palette only if it has one") {
  const TempFolder folder;
  const std::string file = folder.write("f.par", "E { type=lyapunov colors=@sunset }").string();
  CHECK_THROWS_WITH(openPalette(file), mentions("f.par names is not found"));
  folder.write("sunset.map", "1 2 3\n4 5 6\n");
  CHECK(openPalette(file).order.colours[0] == Rgb{4, 5, 6});
}

TEST_CASE("logmap spreads the colours over one nat") {
  const Gradient order = openEntry("logmap=yes").scene.palette.order;
  CHECK((order.curve == Curve::Linear && order.range == std::numbers::log2e));
  CHECK(openEntry("logmap=no").scene == openEntry("").scene);
}

TEST_CASE("what cannot be reproduced is named") {
  CHECK_THAT(openEntry("params=0/1").notes.at(0), mentions("random"));
  CHECK_THAT(openEntry("params=0/0").notes.at(0), mentions("carried-over"));
  CHECK_THAT(openEntry("invert=1/0/0").notes.at(0), mentions("invert"));
  CHECK_THAT(openEntry("inside=bof60").notes.at(0), mentions("inside"));
  CHECK(openEntry("passes=1 float=y").notes.empty());
}

TEST_CASE("an entry is the same however it was saved") {
  const TempFolder folder;
  const std::string text = GENERATE(replaced(twoEntries, "\n", "\r\n"), replaced(twoEntries, "\n", "\r"),
                                    "\xEF\xBB\xBF" + twoEntries, replaced(twoEntries, " ", "\t"),
                                    replaced(twoEntries, "\n", " \n"),
                                    replaced(twoEntries, "type=lyapunov corners", "TYPE=Lyapunov CORNERS"),
                                    replaced(twoEntries, "First {", "Here is one for you:\n\nFirst\n{"),
                                    twoEntries + "\x1A First { type=lyapunov }");
  const auto file = folder.write("à moi/F.PAR", text);
  CHECK(entryNames(file).size() == 2);
  CHECK(openScene(file, {"First"}).scene == openScene(folder.write("f.par", twoEntries), {"First"}).scene);
}

TEST_CASE("a bad entry is refused with its line and cause") {
  CHECK_THROWS_WITH(openEntry("\ncorners=2,5/3/2/3"), mentions("f.par:2: corners: '2,5' has a comma"));
  CHECK_THROWS_WITH(openEntry("corners=2/3/2"), mentions("4 or 6"));
  CHECK_THROWS_WITH(openEntry("corners=2/2/3/4"), mentions("empty"));
  CHECK_THROWS_WITH(openEntry("center-mag=3/3/0"), mentions("infinite"));
  CHECK_THROWS_WITH(openEntry("maxiter=1"), mentions("maxiter"));
  CHECK_THROWS_WITH(openEntry("maxiter=9e15 params=4294967295/0.5"), mentions("out of range"));
  CHECK_THROWS_WITH(openEntry("; the brace is in this comment"), mentions("closing brace"));
  CHECK_THROWS_WITH(openEntry("type=mandel"), mentions("no entry with type=lyapunov"));
}

TEST_CASE("a mistyped entry is valid or is refused by name") {
  const TempFolder folder;
  std::mt19937 random(3);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const std::string text = mistyped(twoEntries, random);
    INFO(text);
    const auto file = folder.write("f.par", text);
    const std::string refusal =
        refusalOf([&] { validate(openScene(file, {trial % 2 == 0 ? "First" : "Second"}).scene); });
    REQUIRE((refusal.empty() || refusal.find("f.par") != std::string::npos));
    refused += refusal.empty() ? 0 : 1;
  }
  CHECK((refused > 200 && refused < 1800));
}

TEST_CASE("a large file's messages stay short") {
  const TempFolder folder;
  std::string text = std::string(5000, 'n') + " { type=lyapunov }\n";
  for (int index = 0; index < 3000; ++index) text += fmt::format("Entry{} {{ type=lyapunov }}\n", index);
  const auto file = folder.write("f.par", text);
  const std::string unnamed = refusalOf([&] { openScene(file); });
  CHECK_THAT(unnamed, mentions("3001 entries") && mentions("Entry0, Entry1, ") && mentions(" more"));
  CHECK(unnamed.size() < 1000);
  CHECK_THROWS_WITH(openScene(file, {"y299"}), mentions("one of Entry299, Entry2990, "));
  std::string settings;
  for (int index = 0; index < 3000; ++index) settings += "invert=1 ";
  CHECK(openEntry(settings).notes.size() < 30);
}

TEST_CASE("only UTF-16 is told to be saved as UTF-8") {
  const TempFolder folder;
  const std::string video = std::string("\0\0\0 ftypisom", 12) + std::string(GENERATE(10, 100'000), 'x');
  CHECK_THROWS_WITH(openScene(folder.write("film.mp4", video)),
                    mentions("film.mp4: it is a binary file") && mentions(".png") && !mentions("UTF"));
  CHECK_THROWS_WITH(openScene(folder.write("f.par", video)), mentions("binary") && !mentions("UTF"));
  CHECK_THROWS_WITH(openScene(folder.write("f.toml", std::string("\xFF\xFEx\0", 4))),
                    mentions("save it as UTF-8"));
}

}  // namespace lyapunov::test
