#include "engine/formats/fractint/fractint_colours.hpp"

#include <numbers>
#include <string>

#include "tests/colour/textbook_colour.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

/// Each colour's red is its index.
std::vector<Rgb> indexColours() {
  std::vector<Rgb> colours(256);
  for (int index = 0; index < 256; ++index) colours[index].red = static_cast<std::uint8_t>(index);
  return colours;
}

}  // namespace

TEST_CASE("a Fractint palette picks Fractint's index under both rules") {
  const bool logmap = GENERATE(false, true);
  const Colourer colourer(fractintPalette(indexColours(), {.logmap = logmap}));
  int wrong = 0;
  for (const float exponent : ramp(-10, 0, 40001).exponents) {
    const double scaled = 255 * (logmap ? -exponent * std::numbers::ln2 : 1 - std::exp2(double{exponent}));
    const int index = colourer.colourOf(exponent).red;
    // A float cannot place an exponent more finely than this.
    const auto indexAt = [&](double offset) { return std::min(255, 1 + static_cast<int>(scaled + offset)); };
    if (index != indexAt(-5e-5) && index != indexAt(5e-5)) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("chaos and infinities take Fractint's inside colour") {
  const int inside = GENERATE(0, 17);
  const Colourer colourer(fractintPalette(indexColours(), {.inside = inside}));
  for (const float exponent : {1e-20F, 0.5F, INFINITY, -INFINITY})
    CHECK(colourer.colourOf(exponent).red == inside);
  CHECK_THROWS_WITH(fractintPalette(indexColours(), {.inside = 256}), mentions("inside"));
}

TEST_CASE("a short map is spread over all of order") {
  const Colourer spread(paletteFromMap("0 0 0\n255 0 0\n0 255 0\n", "x.map"));
  CHECK(spread.colourOf(-0.99F) == Rgb{255, 0, 0});
  CHECK(spread.colourOf(-1.01F) == Rgb{0, 255, 0});
}

TEST_CASE("a map reads the same however it was saved") {
  const std::string text =
      GENERATE(as<std::string>(), "1 2 3\n40 50 255\n", "1 2 3\r\n40 50 255\r\n\r\n", "1 2 3\r40 50 255",
               "  1\t2\t3\t\tby someone, 1991\n\n \t\n040 50 255;end\n", "1 2 3\n40 50 255\n\x1a\x1a");
  CHECK(parseFractintMap(text, "x.map") == std::vector<Rgb>{{1, 2, 3}, {40, 50, 255}});
}

TEST_CASE("a map wraps 256 to 0 and stops at 256 colours, as Fractint does") {
  std::string text;
  for (int line = 0; line < 356; ++line) text += "256 1 2\n";
  CHECK(parseFractintMap(text, "x.map") == std::vector<Rgb>(256, {0, 1, 2}));
}

TEST_CASE("a bad map is refused with its file and line") {
  const std::string line =
      GENERATE("1 2", "1 2 257", "-1 2 3", "red", "1 2 3.5", "0,5 0,5 0,5", "1 2 99999999999");
  CHECK_THROWS_WITH(parseFractintMap("0 0 0\r\n\r\n" + line, "x.map"), mentions("x.map:3"));
  CHECK_THROWS_WITH(parseFractintMap("\n", "x.map"), mentions("at least 2 colours"));
}

}  // namespace lyapunov::test
