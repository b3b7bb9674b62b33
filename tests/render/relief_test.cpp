#include <cmath>
#include <limits>
#include <random>

#include "backends/backends.hpp"
#include "engine/scene/look.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/devices.hpp"

namespace lyapunov::test {
namespace {

/// Grey everywhere, so that any other level is the light's doing.
Scene greyScene(Size size, Lighting lighting) {
  const Rgb grey{128, 128, 128};
  return {
      .size = size, .palette = {{.colours = {grey}}, {.colours = {grey}}, grey, grey}, .lighting = lighting};
}

/// A round hill of order in chaos.
Field hillField(int side, double depth = 1) {
  std::vector<float> exponents;
  for (int row = -1; row <= side; ++row) {
    for (int column = -1; column <= side; ++column) {
      const double radius = std::hypot((column + 0.5) / side - 0.5, (row + 0.5) / side - 0.5) / 0.45;
      exponents.push_back(static_cast<float>(depth * (radius * radius - 1)));
    }
  }
  return rimmedField(exponents, side + 2);
}

int levelAt(const Image& image, int column, int row) {
  return image.bytes[(static_cast<std::size_t>(row) * image.size.width + column) * 3];
}

class LitRows : public Sink {
 public:
  explicit LitRows(const Scene& scene) : colourer_(colourerOf(scene)), samples_(scene.samples) {}

  Commit take(const Band& band) override {
    std::vector<std::uint8_t> rows(band.exponents.size() / samples_ / samples_ * 3);
    colourer_.colour(band.exponents, band.area.width, samples_, PixelFormat::Rgb8, rows, band.rim);
    return [this, rows] {
      bytes.insert(bytes.end(), rows.begin(), rows.end());
      ++bands;
    };
  }

  std::vector<std::uint8_t> bytes;
  int bands = 0;

 private:
  Colourer colourer_;
  int samples_;
};

}  // namespace

TEST_CASE("a hill is bright on the light's side and dark on the other") {
  const double metal = GENERATE(0.0, 1.0);
  const auto lit = [&](double angle) {
    return colourerOf(greyScene({101, 101}, {.relief = 1, .angle = angle, .metal = metal}))
        .colour(hillField(101));
  };
  const Image fromRight = lit(0);
  CHECK(levelAt(fromRight, 68, 50) > 128 + 12);
  CHECK(levelAt(fromRight, 32, 50) < 128 - 12);
  CHECK(levelAt(fromRight, 50, 50) == 128);
  const Image fromTop = lit(90);
  for (int along = 0; along < 101; ++along)
    CHECK(levelAt(fromTop, 50, 100 - along) == levelAt(fromRight, along, 50));
}

TEST_CASE("relief looks the same at any size, samples and exposure") {
  const Lighting lighting{.relief = 0.5, .metal = 0.5};
  const Image small = colourerOf(greyScene({81, 81}, lighting)).colour(hillField(81));
  const Image large = colourerOf(greyScene({405, 405}, lighting)).colour(hillField(405));
  for (int row = 20; row < 61; row += 5) {
    for (int column = 20; column < 61; column += 5)
      CHECK(std::abs(levelAt(small, column, row) - levelAt(large, 5 * column + 2, 5 * row + 2)) <= 1);
  }
  const Image smooth = colourerOf(greyScene({81, 81}, lighting)).colour(hillField(243), 3);
  CHECK(std::abs(levelAt(smooth, 55, 50) - levelAt(small, 55, 50)) <= 1);

  Scene deep = greyScene({81, 81}, lighting);
  deep.palette = reexposed(deep.palette, {}, {0x1p-8, 0x1p-8});
  CHECK((colourerOf(deep).colour(hillField(81, 0x1p-8)) == small));
}

TEST_CASE("chaos, the infinities, neutral orbits and jumps between levels do not sparkle") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  std::mt19937 random(1);
  const auto noise = [&] { return static_cast<float>(random() % 1000 + 1) / 1000; };
  const std::vector<std::function<float(int)>> kinds{
      [&](int) { return noise(); }, [&](int) { return noise() < 0.5F ? infinity : -infinity; },
      [&](int) { return (noise() - 0.5F) / 2000; },
      [](int index) { return index % 64 < 30 ? -0.2F : -0.6F; }};
  for (const auto& exponentAt : kinds) {
    Field field{.size = {64, 64}};
    for (int index = 0; index < 64 * 64; ++index) field.exponents.push_back(exponentAt(index));
    const Image image =
        colourerOf(greyScene({2000, 2000}, {.relief = 2, .gloss = 0.9, .metal = 1})).colour(field);
    CHECK(std::ranges::count(image.bytes, 128) == std::ssize(image.bytes));
  }
}

TEST_CASE("a rim holds the exponents that a larger region has there") {
  Scene scene = sceneOf("AB", {2.5, 3.9}, {2.5, 3.9}, {50, 40});
  const Crew crew = chooseCrew("cpu", scene.precision);
  const Field whole = renderField(makeJob(scene), crew).field;
  scene.lighting.relief = 1;
  const Field inner = renderField(makeJob(scene), crew, {.region = Rect{1, 1, 48, 38}}).field;
  CHECK((inner == rimmedField(whole.exponents, 50)));
  CHECK(inner.rim[3] == whole.at(4, 0));
  CHECK(inner.rim[48 + 3] == whole.at(4, 39));
  CHECK(inner.rim[2 * 48 + 2 * 5 + 1] == whole.at(49, 6));
}

TEST_CASE("relief has no seams between bands or regions") {
  Scene scene = sceneOf("AB", {2.5, 3.9}, {2.5, 3.9}, {GENERATE(37, 600), 23});
  scene.iterations = 300;
  scene.samples = GENERATE(1, 3);
  scene.lighting = {.relief = 1, .metal = 0.5};
  const Job job = makeJob(scene);
  const Crew processor = chooseCrew("cpu", scene.precision);
  const Image whole = colourerOf(scene).colour(renderField(job, processor).field, scene.samples);

  const auto narrow = std::make_shared<ProxyDevice>(
      processor.devices.front(), DeviceInfo{.backend = "narrow"}, smallAppetite(64, 1, false));
  LitRows rows(scene);
  const Size field = job.size();
  for (const auto& [top, height] : {std::pair(0, 1), std::pair(1, 9), std::pair(10, 13)}) {
    render(job, {{narrow}}, std::array<Sink*, 1>{&rows},
           {.region = Rect{0, top * scene.samples, field.width, height * scene.samples}});
  }
  CHECK(rows.bands > 10);
  CHECK((rows.bytes == whole.bytes));
}

}  // namespace lyapunov::test
