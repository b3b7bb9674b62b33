#include <numbers>

#include "engine/base/text.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/colour/stops.hpp"
#include "engine/formats/gradients/gradient_formats.hpp"
#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "engine/io/palette_library.hpp"
#include "tests/colour/textbook_colour.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temp_folder.hpp"

namespace lyapunov::test {
namespace {

bool shows(const Palette& palette, double position, Rgb expected) {
  const Rgb found = nearestRgb(StopCurve(palette.order).at(position));
  UNSCOPED_INFO(hexOf(found) << " at " << position);
  return levelsApart(found, expected) <= 1;
}

Rgb greyOf(double share) {
  const auto level = static_cast<std::uint8_t>(std::lround(255 * share));
  return {level, level, level};
}

Palette ggrOf(const std::string& segments, int count = 1) {
  return paletteFromGgr(fmt::format("GIMP Gradient\r\nName: A\r\n{}\r\n{}", count, segments), "a.ggr");
}

}  // namespace

TEST_CASE("a GIMP segment follows its midpoint and its blending curve") {
  const auto ramped = [](int curve) { return ggrOf(fmt::format("0 0.25 1 0 0 0 1 1 1 1 1 {} 0", curve)); };
  for (const double position : {0.1, 0.24, 0.4, 0.8}) {
    const double linear = position < 0.25 ? 2 * position : 0.5 + (position - 0.25) / 1.5;
    CHECK(shows(ramped(0), position, greyOf(linear)));
    CHECK(shows(ramped(1), position, greyOf(std::sqrt(position))));
    CHECK(shows(ramped(2), position, greyOf((1 - std::cos(std::numbers::pi * linear)) / 2)));
    CHECK(shows(ramped(3), position, greyOf(std::sqrt(1 - (1 - linear) * (1 - linear)))));
    CHECK(shows(ramped(4), position, greyOf(1 - std::sqrt(1 - linear * linear))));
    CHECK(shows(ramped(5), position, greyOf(position < 0.25 ? 0 : 1)));
  }
}

TEST_CASE("a GIMP segment's hue turns either way, and right round between equal hues") {
  CHECK(shows(ggrOf("0 0.5 1 1 0 0 1 0 0 1 1 0 1 0 0"), 0.5, {0, 255, 0}));
  CHECK(shows(ggrOf("0 0.5 1 1 0 0 1 0 0 1 1 0 2"), 0.5, {255, 0, 255}));
  CHECK(shows(ggrOf("0 0.5 1 1 0 0 1 1 0 0 1 0 1"), 0.5, {0, 255, 255}));
}

TEST_CASE("a damaged GIMP file is refused at its line") {
  CHECK_THROWS_WITH(ggrOf("0 0.2 0.5 0 0 0 1 1 1 1 1 0 0", 2), mentions("1 of its 2"));
  CHECK_THROWS_WITH(ggrOf("0 0.2 0.5 0 0 0 1 1 1 1 1 0 0"), mentions("end at 0.5"));
  CHECK_THROWS_WITH(ggrOf("0 0,5 1 0 0 0 1 1 1 1 1 0 0"), mentions("a.ggr:4") && mentions("comma"));
  CHECK_THROWS_WITH(ggrOf("0 0.5 1 0 0 0 1 1 1 1 1 9 0"), mentions("blending curve"));
  CHECK_THROWS_WITH(paletteFromGpl("GIMP Palette\n1 2 3\n1 300 3", "a.gpl"), mentions("a.gpl:3"));
  CHECK_THROWS_WITH(paletteFromGpl("1 2 3", "a.gpl"), mentions("GIMP Palette"));
}

TEST_CASE("a GIMP palette is a plain list") {
  CHECK(
      paletteFromGpl("GIMP Palette\nName: A\nColumns: 2\n# note\n  1   2   3\tdeep night\n\n255 153 0\n", "a")
          .order.colours == std::vector<Rgb>{{1, 2, 3}, {255, 153, 0}});
}

TEST_CASE("a GMT table takes every spelling of a colour") {
  const std::string low =
      GENERATE("255 165 0", "255/165/0", "Orange", "#ffa500", "38.82-1-1", "0/35.3/100/0", "orange@50");
  const std::string high = low == "255 165 0" ? "55 55 55" : "55";
  const Palette palette =
      paletteFromCpt(fmt::format("# a\n-10 {0} 0 {0} L ;low\n0\t{1}\t30 {0}\n", low, high), "a");
  CHECK((shows(palette, 0.24, {255, 165, 0}) && shows(palette, 0.625, {155, 110, 28})));
}

TEST_CASE("a GMT table may be in HSV or of categories, and colours what lies outside") {
  const Palette hsv =
      paletteFromCpt("# COLOR_MODEL = +HSV\n0 0 1 1 1 240 1 1\nB 0 0 1\nF 60-1-1\nN blue\n", "a");
  CHECK(shows(hsv, 0.5, {0, 255, 0}));
  CHECK(hsv.chaos.colours.back() == Rgb{255, 255, 255});
  CHECK((hsv.minusInfinity == Rgb{255, 255, 0} && hsv.plusInfinity == Rgb{0, 0, 255}));
  const Palette categories = paletteFromCpt("sea blue ;deep\nland green\n", "a");
  CHECK((shows(categories, 0.49, {0, 0, 255}) && shows(categories, 0.51, {0, 255, 0})));
  CHECK_THROWS_WITH(paletteFromCpt("0 red 1 rde", "a"), mentions("a:1") && mentions("'rde'"));
  CHECK_THROWS_WITH(paletteFromCpt("0 red 2 red\n1 red 3 red", "a"), mentions("a:2"));
}

TEST_CASE("an Ultra Fractal gradient wraps round, and is chosen by name") {
  const TempFolder folder;
  const std::string file =
      folder.write("A.UGR",
                   "; {\nOne {\ngradient:\n title=\"a } index=9\" smooth=no index=100 color=200\n"
                   " index=-100\n color=6553600\nopacity:\n smooth=yes index=0 opacity=9\n}\n"
                   "Two words {\ngradient:\n smooth=yes index=100 color=200 index=300 color=0\n}\n");
  const Palette one = openPalette(file + "#one");
  CHECK((shows(one, 0, {100, 0, 50}) && shows(one, 150 / 399.0, {150, 0, 25}) &&
         shows(one, 350 / 399.0, {50, 0, 75})));
  CHECK(shows(openPalette(file + "#Two words"), 150 / 399.0, {169, 0, 0}));
  CHECK(entryNames(file) == std::vector<std::string>{"One", "Two words"});
  CHECK_THROWS_WITH(openPalette(file), mentions("2 gradients") && mentions("palette_entry"));
  CHECK_THROWS_WITH(openPalette(file + "#three"), mentions("Two words"));
}

TEST_CASE("a PNG with no scene gives the colours along its longer side") {
  const TempFolder folder;
  Image image{GENERATE(Size{3000, 1}, Size{1, 3000})};
  for (int step = 0; step < 3000; ++step)
    image.bytes.insert(image.bytes.end(), 3, static_cast<std::uint8_t>(step / 12));
  writePng(folder / "strip.png", image);
  const Palette palette = openPalette((folder / "strip.png").string());
  CHECK(
      (shows(palette, 0, {}) && shows(palette, 0.5, {125, 125, 125}) && shows(palette, 1, {249, 249, 249})));
  CHECK(holdsOnlyPalette(folder / "strip.png"));
}

TEST_CASE("a palette file of another kind gets the list of those that are read") {
  const TempFolder folder;
  CHECK_THROWS_WITH(openPalette(folder.write("a.grd", "8BGR").string()),
                    mentions(".ggr, .gpl, .ugr, .cpt, .map"));
  CHECK(openPalette(folder.write("a.txt", "palette = 'ink'").string()) == namedPalette("ink"));
}

TEST_CASE("the library never loses a palette to a name that is taken") {
  const TempFolder folder;
  const PaletteLibrary library(folder / "palettes");
  const auto saved = [&](const char* name) { return openPalette(library.find(name).value().string()); };
  library.save(" Dusk é ", namedPalette("ember"));
  library.save("b", namedPalette("ink"));
  CHECK_THROWS_WITH(library.save("B", defaultPalette()), mentions("already"));
  CHECK_THROWS_WITH(library.rename("b", "dusk é"), mentions("already"));
  CHECK_THROWS_WITH(library.rename("b", "gray"), mentions("built in"));
  CHECK_THROWS_WITH(
      library.save(GENERATE(as<std::string>(), "", "a/b", "a.map", std::string("a\0b", 3)), defaultPalette()),
      mentions("name"));
  CHECK((saved("DUSK é") == namedPalette("ember") && saved("b") == namedPalette("ink")));
  library.rename("b", "B");
  library.save("b", defaultPalette(), true);
  library.remove("Dusk é");
  CHECK(library.names() == std::vector<std::string>{"B"});
  CHECK(saved("b") == defaultPalette());
}

}  // namespace lyapunov::test
