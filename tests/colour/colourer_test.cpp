#include <hwy/targets.h>

#include <limits>
#include <random>
#include <set>

#include "engine/colour/named_palettes.hpp"
#include "tests/colour/textbook_colour.hpp"
#include "tests/support/catch.hpp"

namespace lyapunov::test {
namespace {

constexpr Rgb black{0, 0, 0};
constexpr Rgb white{255, 255, 255};
constexpr float infinity = std::numeric_limits<float>::infinity();

Palette lopsidedPalette() {
  return {.order = {.colours = {{200, 30, 40}, {40, 180, 90}, {250, 240, 60}},
                    .range = 3,
                    .contrast = 0.4,
                    .curve = Curve::Exponential},
          .chaos = {.colours = {{20, 20, 90}, {180, 220, 250}}, .range = 0.7, .contrast = 3},
          .minusInfinity = {1, 2, 3},
          .plusInfinity = {4, 5, 6}};
}

Field noisyField(Size size) {
  std::mt19937 random(7);
  std::uniform_real_distribution<float> exponents(-4, 1.5);
  Field field{.size = size};
  for (int index = 0; index < size.pixels(); ++index) {
    field.exponents.push_back(index % 97 == 0 ? (index % 2 == 0 ? infinity : -infinity) : exponents(random));
  }
  return field;
}

/// In 8-bit levels.
double worstColourError(const Palette& palette, const Field& field, int samples, PixelFormat format) {
  const Image image = Colourer(palette).colour(field, samples, format);
  double worst = 0;
  for (int pixel = 0; pixel < image.size.pixels(); ++pixel) {
    Light mean{};
    for (int sample = 0; sample < samples * samples; ++sample) {
      const Light light =
          textbookLight(palette, field.at(pixel % image.size.width * samples + sample % samples,
                                          pixel / image.size.width * samples + sample / samples));
      for (int channel = 0; channel < 3; ++channel) mean[channel] += light[channel] / (samples * samples);
    }
    for (int channel = 0; channel < 3; ++channel) {
      worst = std::max(worst, 255 * std::abs(channelOf(image, pixel, channel) - textbookSrgb(mean[channel])));
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("sRGB's primaries have their published Oklab coordinates") {
  const auto [colour, expected] =
      GENERATE(table<Rgb, Oklab>({{white, {1, 0, 0}},
                                  {Rgb{255, 0, 0}, {0.62796, 0.22486, 0.12585}},
                                  {Rgb{0, 255, 0}, {0.86644, -0.23389, 0.17950}},
                                  {Rgb{0, 0, 255}, {0.45201, -0.03246, -0.31153}}}));
  for (int axis = 0; axis < 3; ++axis) CHECK_THAT(oklabOf(colour)[axis], WithinAbs(expected[axis], 1e-5));
}

TEST_CASE("colours survive the trip through Oklab") {
  for (int level = 0; level < 256; ++level) {
    const Rgb colour{static_cast<std::uint8_t>(level), static_cast<std::uint8_t>(level * 7),
                     static_cast<std::uint8_t>(level * 101)};
    CHECK_THAT(textbookSrgb(lightOf(colour)[0]), WithinAbs(level / 255.0, 1e-12));
    CHECK(nearestRgb(lightOf(oklabOf(colour))) == colour);
  }
}

TEST_CASE("halfway from black to white is an eighth of the light") {
  const Colourer colourer({.order = {.colours = {black, white}, .range = 2}, .chaos = {.colours = {black}}});
  CHECK(colourer.colourOf(-1) == Rgb{99, 99, 99});
}

TEST_CASE("pixels follow the definition at each depth and number of samples") {
  const Palette palette = GENERATE(as<Palette>(), defaultPalette(), lopsidedPalette());
  const int samples = GENERATE(1, 2, 3, 16);
  CAPTURE(samples);
  const Field field = noisyField({(samples == 16 ? 35 : 531) * samples, 2 * samples});
  CHECK(worstColourError(palette, field, samples, PixelFormat::Rgb8) < 0.7);
  CHECK(worstColourError(palette, field, samples, PixelFormat::Rgb16) < 0.01);
}

TEST_CASE("samples are averaged in linear light") {
  const Colourer colourer({.order = {.colours = {white}}, .chaos = {.colours = {black}}});
  CHECK(colourer.colour({{2, 2}, {-1, 1, 1, -1}}, 2).bytes == std::vector<std::uint8_t>{188, 188, 188});
}

TEST_CASE("zero is order, the ends hold beyond the range, and infinities have their own colours") {
  const Palette palette = lopsidedPalette();
  const Colourer colourer(palette);
  CHECK(colourer.colourOf(0.0F) == palette.order.colours.front());
  CHECK(colourer.colourOf(-0.0F) == palette.order.colours.front());
  CHECK(colourer.colourOf(1e-30F) == palette.chaos.colours.front());
  CHECK(colourer.colourOf(std::numeric_limits<float>::lowest()) == palette.order.colours.back());
  CHECK(colourer.colourOf(std::numeric_limits<float>::max()) == palette.chaos.colours.back());
  CHECK(colourer.colourOf(-infinity) == palette.minusInfinity);
  CHECK(colourer.colourOf(infinity) == palette.plusInfinity);
}

TEST_CASE("a stepped palette's colours come out exactly at every depth") {
  Palette palette{.order = {.range = 256, .stepped = true}, .chaos = {.colours = {black}}};
  for (int level = 0; level < 256; ++level)
    palette.order.colours.push_back({static_cast<std::uint8_t>(level), 0, 255});
  const Image image =
      Colourer(palette).colour(ramp(-0.5, -255.5, 256), 1, GENERATE(PixelFormat::Rgb8, PixelFormat::Rgb16));
  for (int level = 0; level < 256; ++level)
    CHECK_THAT(channelOf(image, level, 0), WithinAbs(level / 255.0, 1e-9));
}

TEST_CASE("16 bits give far more than 256 levels") {
  const Image image = Colourer(namedPalette("grey")).colour(ramp(-3, 0, 20000), 1, PixelFormat::Rgb16);
  std::set<double> levels;
  for (int pixel = 0; pixel < image.size.width; ++pixel) levels.insert(channelOf(image, pixel, 0));
  CHECK(levels.size() > 15000);
}

TEST_CASE("RGBA is RGB with opaque alpha, and a pixel depends on nothing but its samples") {
  const Field field = noisyField({702, 400});
  const Colourer colourer(lopsidedPalette());
  const int samples = GENERATE(1, 2);
  const Image rgb = colourer.colour(field, samples);
  std::vector<std::uint8_t> expected;
  for (std::size_t index = 0; index < rgb.bytes.size(); ++index) {
    expected.push_back(rgb.bytes[index]);
    if (index % 3 == 2) expected.push_back(255);
  }
  CHECK((colourer.colour(field, samples, PixelFormat::Rgba8).bytes == expected));

  Field corner{.size = {samples, samples}};
  for (int sample = 0; sample < samples * samples; ++sample) {
    corner.exponents.push_back(field.at(702 - samples + sample % samples, 400 - samples + sample / samples));
  }
  CHECK(colourer.colour(corner, samples).bytes ==
        std::vector<std::uint8_t>(rgb.bytes.end() - 3, rgb.bytes.end()));
}

TEST_CASE("every Highway target gives the same bytes") {
  Palette palette = lopsidedPalette();
  if (GENERATE(false, true)) {
    palette.neutral = 0.02;
    palette.order.equalise = 0.7;
    palette.order.quantiles = {0.01, 0.3, 0.3, 2};
    palette.order.repeat = palette.chaos.repeat = 3.3;
    palette.order.offset = 0.2;
    palette.chaos.mirror = true;
  }
  const Field field = noisyField({510, 60});
  const int samples = GENERATE(1, 3);
  const PixelFormat format = GENERATE(PixelFormat::Rgb8, PixelFormat::Rgb16);
  const Image expected = Colourer(palette).colour(field, samples, format);
  const std::int64_t supported = hwy::SupportedTargets();
  // Each round gives up the best target that is left.
  for (std::int64_t targets = supported; targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    CAPTURE(targets);
    CHECK((Colourer(palette).colour(field, samples, format) == expected));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a field that does not make whole pixels is refused") {
  CHECK_THROWS_WITH(Colourer(defaultPalette()).colour(noisyField({5, 4}), 2), mentions("whole pixels"));
}

}  // namespace lyapunov::test
