#include "engine/colour/blend.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"
#include "tests/colour/textbook_colour.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

int widestJump(const Palette& palette, const Field& field) {
  const Image image = Colourer(palette).colour(field);
  int widest = 0;
  for (std::size_t index = 3; index < image.bytes.size(); ++index) {
    widest = std::max(widest, std::abs(image.bytes[index] - image.bytes[index - 3]));
  }
  return widest;
}

int widestDifference(const Palette& one, const Palette& other) {
  const Colourer first(one);
  const Colourer second(other);
  int widest = 0;
  for (const float exponent : ramp(-9, 2, 2000).exponents) {
    widest = std::max(widest, levelsApart(first.colourOf(exponent), second.colourOf(exponent)));
  }
  return widest;
}

}  // namespace

TEST_CASE("colours are read as six or three hexadecimal digits") {
  CHECK(parseRgb("#FFc301") == Rgb{255, 195, 1});
  CHECK(parseRgb("#f80") == Rgb{255, 136, 0});
  CHECK(hexOf({255, 195, 1}) == "#ffc301");
  for (const char* text : {"", "#", "ffc301", "#ffc30", "#ffc30g", "#-12345", "#ffc301ff"})
    CHECK(!parseRgb(text));
}

TEST_CASE("palettes are found by name in any case") {
  CHECK(namedPalettes().size() >= 8);
  CHECK(namedPalettes().front().palette == defaultPalette());
  CHECK(namedPalette("Classic") == defaultPalette());
  CHECK_THROWS_WITH(namedPalette("gold"), mentions("'gold'") && mentions("diverging"));
}

TEST_CASE("no built-in palette skips a level") {
  for (const NamedPalette& named : namedPalettes()) {
    CAPTURE(named.name);
    CHECK(!named.description.empty());
    CHECK(widestJump(named.palette, ramp(-6, 0, 30000)) == 1);
    CHECK(widestJump(named.palette, ramp(1e-9, 1, 5000)) == 1);
  }
}

TEST_CASE("the default is gold and blue, and an error of 0.0005 bit moves it by one level at most") {
  const Colourer colourer(defaultPalette());
  const Rgb order = colourer.colourOf(-0.6F);
  const Rgb chaos = colourer.colourOf(0.6F);
  CHECK((order.red > 200 && order.green > 150 && order.blue < 60));
  CHECK((chaos.red < 30 && chaos.green < 60 && chaos.blue > 100));
  CHECK(widestJump(defaultPalette(), ramp(-1, 1, 4001)) == 1);
}

TEST_CASE("the diverging palette tells the signs apart without red and green, and sizes without hue") {
  const Colourer colourer(namedPalette("diverging"));
  Oklab order = oklabOf(colourer.colourOf(0));
  Oklab chaos = order;
  for (const float size : ramp(0.2, 1, 5).exponents) {
    const Oklab nextOrder = oklabOf(colourer.colourOf(-size));
    const Oklab nextChaos = oklabOf(colourer.colourOf(size));
    CHECK((nextOrder[0] < order[0] && nextChaos[0] < chaos[0]));
    CHECK(nextChaos[2] - nextOrder[2] > 0.1);
    order = nextOrder;
    chaos = nextChaos;
  }
}

TEST_CASE("the grey palette is grey, and darkens as the exponent rises") {
  const Colourer colourer(namedPalette("grey"));
  int previous = 255;
  for (const float exponent : ramp(-4, 2, 500).exponents) {
    const Rgb colour = colourer.colourOf(exponent);
    REQUIRE((colour.red == colour.green && colour.green == colour.blue && colour.red <= previous));
    previous = colour.red;
  }
  CHECK(previous == 0);
}

TEST_CASE("an unusable palette is refused by the name of its setting") {
  Palette palette = defaultPalette();
  SECTION("no colours") {
    palette.chaos.colours.clear();
    CHECK_THROWS_WITH(validate(palette), mentions("chaos has 0 colours"));
  }
  SECTION("range") {
    palette.order.range = GENERATE(0.0, -1.0, NAN, INFINITY);
    CHECK_THROWS_WITH(Colourer(palette), mentions("range: "));
  }
  SECTION("contrast") {
    palette.chaos.contrast = GENERATE(0.0, 101.0, NAN);
    CHECK_THROWS_WITH(validate(palette), mentions("contrast: "));
  }
}

TEST_CASE("a blend starts and ends at its palettes, with no jump") {
  Palette exponential = namedPalette("ember");
  exponential.order.curve = Curve::Exponential;
  exponential.order.contrast = 2;
  const Palette& from = defaultPalette();
  const Palette to =
      GENERATE_COPY(as<Palette>(), namedPalette("diverging"), namedPalette("markus"), exponential);
  CHECK(blend(from, to, 0) == from);
  CHECK(blend(from, to, 1) == to);
  CHECK(widestDifference(blend(from, to, 1e-6), from) <= 1);
  CHECK(widestDifference(blend(from, to, 1 - 1e-6), to) <= 1);
}

TEST_CASE("a blend fades colours in Oklab and moves the range geometrically") {
  const Palette dark{.order = {.colours = {{0, 0, 0}}, .range = 1}, .chaos = {.colours = {{0, 0, 0}}}};
  const Palette light{.order = {.colours = {{255, 255, 255}, {255, 255, 255}}, .range = 3},
                      .chaos = {.colours = {{255, 255, 255}}},
                      .plusInfinity = {255, 255, 255}};
  const Palette halfway = blend(dark, light, 0.5);
  CHECK_THAT(halfway.order.range, WithinRel(std::sqrt(3.0), 1e-15));
  for (const float exponent : {-1.0F, 1.0F, INFINITY})
    CHECK(Colourer(halfway).colourOf(exponent) == Rgb{99, 99, 99});
}

TEST_CASE("a stepped palette stays stepped while its range is animated") {
  const Palette from = paletteFromMap("0 0 0\n255 0 0\n0 255 7\n", "x.map");
  Palette to = from;
  to.order.range = 4;
  Palette expected = from;
  expected.order.range = blend(from, to, 0.5).order.range;
  CHECK_THAT(expected.order.range, WithinRel(std::sqrt(32.0), 1e-15));
  CHECK(blend(from, to, 0.5) == expected);
}

}  // namespace lyapunov::test
