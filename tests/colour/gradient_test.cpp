#include "engine/colour/blend.hpp"
#include "engine/colour/named_palettes.hpp"
#include "engine/colour/palette_toml.hpp"
#include "engine/colour/stops.hpp"
#include "tests/colour/textbook_colour.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

constexpr Rgb pureRed{255, 0, 0};
constexpr Rgb pureGreen{0, 255, 0};
constexpr Rgb pureBlue{0, 0, 255};

Palette withOrder(const Gradient& order) { return {.order = order, .chaos = {.colours = {pureBlue}}}; }

const Gradient tones{.colours = {{40, 30, 90}, {200, 90, 60}, {250, 240, 200}}};

/// Whether the gradient gives this size of exponent the colour that `tones` has at a place.
bool liesAt(const Gradient& gradient, float size, double place) {
  return levelsApart(Colourer(withOrder(gradient)).colourOf(-size),
                     nearestRgb(textbookLight(withOrder(tones), -place))) <= 1;
}

}  // namespace

TEST_CASE("stops lie at their positions, and two at one position make a hard edge") {
  Gradient gradient = tones;
  gradient.positions = {0.1, 0.3, 0.9};
  CHECK((liesAt(gradient, 0.05F, 0) && liesAt(gradient, 0.2F, 0.25) && liesAt(gradient, 0.6F, 0.75)));
  CHECK(liesAt(gradient, 0.95F, 1));
  gradient.stepped = true;
  CHECK((liesAt(gradient, 0.29F, 0) && liesAt(gradient, 0.31F, 0.5) && liesAt(gradient, 5, 1)));
  const Colourer edge(withOrder({.colours = {pureRed, pureGreen}, .positions = {0.4, 0.4}}));
  CHECK((edge.colourOf(-0.399F) == pureRed && edge.colourOf(-0.401F) == pureGreen));
}

TEST_CASE("a stop that is dragged past another keeps its colour, and the rest stay") {
  Gradient gradient{.colours = {pureRed, pureGreen, pureBlue}};
  CHECK(moveStop(gradient, 0, 0.75) == 1);
  CHECK(gradient.colours == std::vector{pureGreen, pureRed, pureBlue});
  CHECK(addStop(gradient, 0.25) == 0);
  removeStop(gradient, 2);
  CHECK(gradient.colours == std::vector{pureGreen, pureGreen, pureBlue});
  CHECK(gradient.positions == std::vector{0.25, 0.5, 1.0});
}

TEST_CASE("a gradient repeats, shifts, mirrors and reverses") {
  Gradient gradient = tones;
  gradient.repeat = 3;
  CHECK((liesAt(gradient, 0, 0) && liesAt(gradient, 0.4F, 0.2) && liesAt(gradient, 9, 1)));
  gradient.offset = GENERATE(0.1, -0.9, 7.1);
  CHECK((liesAt(gradient, 0, 0.1) && liesAt(gradient, 0.4F, 0.3) && liesAt(gradient, 9, 0.1)));
  gradient.mirror = true;
  CHECK((liesAt(gradient, 0, 0.2) && liesAt(gradient, 0.4F, 0.6) && liesAt(gradient, 0.7F, 0.3)));
  gradient.reverse = true;
  CHECK((liesAt(gradient, 0, 0.8) && liesAt(gradient, 0.4F, 0.4)));
}

TEST_CASE("an equalised gradient places an exponent by its rank") {
  Gradient gradient = tones;
  gradient.equalise = 1;
  CHECK(liesAt(gradient, 0.2F, 0.2));
  gradient.quantiles = {0.1, 0.2, 0.2, 0.6, 3};
  CHECK((liesAt(gradient, 0.05F, 0) && liesAt(gradient, 0.15F, 0.125) && liesAt(gradient, 0.4F, 0.625)));
  CHECK(liesAt(gradient, 3e38F, 1));
  gradient.equalise = 0.2;
  CHECK(liesAt(gradient, 0.4F, 0.445));
}

TEST_CASE("the neutral band hides the sign of small exponents, and changes nothing past twice its width") {
  Palette palette = namedPalette("markus");
  const Colourer plain(palette);
  palette.neutral = 0.01;
  palette.neutralColour = {90, 90, 90};
  const Colourer banded(palette);
  for (const float exponent : ramp(-0.01, 0.01, 21).exponents)
    CHECK(banded.colourOf(exponent) == Rgb{90, 90, 90});
  for (const float sign : {-1.0F, 1.0F}) {
    CHECK(levelsApart(banded.colourOf(sign * 0.01999F), plain.colourOf(sign * 0.01999F)) <= 1);
    for (const float size : {0.0201F, 1.0F, INFINITY})
      CHECK(banded.colourOf(sign * size) == plain.colourOf(sign * size));
  }
}

TEST_CASE("a blend slides the offset and the quantiles, also between different stops") {
  Palette from = withOrder(tones);
  from.order.equalise = 1;
  from.order.quantiles = {0, 1};
  Palette to = from;
  to.order.offset = 1;
  to.order.quantiles = {0, 16};
  if (GENERATE(false, true)) addStop(to.order, 0.2);
  CHECK(liesAt(blend(from, to, 0.25).order, 1, 0.75));
  CHECK(cycledNearest(from, to).order.offset == 1);
}

TEST_CASE("a gradient whose ends differ fades into a cycled ring with no seam") {
  Palette open = withOrder(tones);
  if (GENERATE(false, true)) {
    open.order.equalise = 1;
    open.order.quantiles = {0, 1};
  }
  Palette ring = withOrder({.colours = {{90, 90, 120}, {200, 180, 160}, {90, 90, 120}}});
  std::tie(ring.order.repeat, ring.order.offset) = GENERATE(std::pair(3.0, 0.0), std::pair(1.0, 0.4));
  const double share = GENERATE(0.01, 0.5, 0.9);
  const Colourer first(open);
  const Colourer last(ring);
  for (const Palette& between : {blend(open, ring, share), blend(ring, open, 1 - share)}) {
    const Colourer blended(between);
    for (int step = 0; step <= 100; ++step) {
      const float exponent = static_cast<float>(step) / -100;
      const Oklab faded = mix(oklabOf(first.colourOf(exponent)), oklabOf(last.colourOf(exponent)), share);
      REQUIRE(levelsApart(blended.colourOf(exponent), nearestRgb(lightOf(faded))) <= 2);
    }
  }
}

TEST_CASE("every part of a palette is stored, and American spellings are read") {
  Palette palette = withOrder({.colours = {pureRed, pureGreen},
                               .positions = {0.125, 0.9},
                               .reverse = true,
                               .repeat = 2.5,
                               .offset = -0.1,
                               .mirror = true,
                               .equalise = 0.5,
                               .quantiles = {0.01, 0.7}});
  palette.neutral = 0.003;
  palette.neutralColour = pureGreen;
  CHECK(paletteFromToml(paletteToToml(palette), "p") == palette);
  CHECK(paletteFromToml("palette = " + paletteToInlineToml(palette), "p") == palette);
  CHECK(namedPalette("Gray") == namedPalette("grey"));
  const auto read = [](const std::string& keys) {
    return paletteFromToml("palette = {chaos.colours = ['#000'], order = {" + keys + "}}", "p").order;
  };
  CHECK(read("colors = ['#f00']").colours == std::vector{pureRed});
  CHECK_THROWS_WITH(read("colors = ['#f00'], colours = ['#f00']"), mentions("keep one"));
  CHECK_THROWS_WITH(read("colors = ['#f00'], positions = [0, 1]"), mentions("one for each"));
  CHECK_THROWS_WITH(read("colors = ['#f00', '#000'], positions = [1, 0]"), mentions("must rise"));
  CHECK_THROWS_WITH(read("colors = ['#f00'], quantiles = [0, nan]"), mentions("quantiles"));
  CHECK_THROWS_WITH(read("colors = ['#f00'], repeat = 0"), mentions("repeat"));
}

TEST_CASE("these palettes give escape a colour that no chaos has") {
  const Palette& palette =
      namedPalette(GENERATE("regal", "lagoon", "opal", "viridis", "magma", "inferno", "cividis"));
  const Colourer colourer(palette);
  for (const float exponent : ramp(1e-9, 4, 200).exponents)
    REQUIRE(levelsApart(colourer.colourOf(exponent), palette.plusInfinity) >= 40);
}

TEST_CASE("both of opal's gradients end as they begin, so that cycling shows no seam") {
  const Palette& opal = namedPalette("opal");
  CHECK(opal.order.colours.front() == opal.order.colours.back());
  CHECK(opal.chaos.colours.front() == opal.chaos.colours.back());
}

}  // namespace lyapunov::test
