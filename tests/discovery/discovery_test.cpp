#include "engine/discovery/discovery.hpp"

#include <cmath>

#include "backends/backends.hpp"
#include "engine/base/text.hpp"
#include "engine/discovery/search.hpp"
#include "engine/formats/png.hpp"
#include "engine/io/open.hpp"
#include "engine/survey/survey.hpp"
#include "tests/cli/shell.hpp"

namespace lyapunov::test {
namespace {

Field drawnBy(const std::function<double(int x, int y)>& exponent) {
  Field field{{112, 63}};
  for (int y = -31; y <= 31; ++y) {
    for (int x = -56; x < 56; ++x) field.exponents.push_back(static_cast<float>(exponent(x, y)));
  }
  return field;
}

std::vector<Scene> offersOf(const Scene& scene, const DiscoveryOptions& options, int threads = 0) {
  std::vector<Scene> offers;
  discover(scene, options, chooseCrew("cpu", Precision::F64, threads),
           [&](const Scene& offer) { offers.push_back(offer); });
  return offers;
}

}  // namespace

TEST_CASE("a disc's features are its geometry") {
  const Features disc = featuresOf(drawnBy([](int x, int y) { return std::hypot(x, y) < 15 ? -0.25 : 0.5; }));
  CHECK_THAT(disc.order, WithinRel(3.1416 * 15 * 15 / (112 * 63), 0.02));
  CHECK_THAT(disc.body, WithinRel(15.0 / 63, 0.08));
  CHECK(disc.scale == 0.25);
  CHECK(disc.grain < 2 * 3.1416 * 15 / (112 * 63));  // Only its rim is unlike its neighbours.
}

TEST_CASE("a creature appeals, and blanks, stripes, crossed tubes and grain do not") {
  const Scene swallow{.view = {{3.81, 3.87}, {3.80, 3.88}}};
  CHECK(appraised(swallow, {}, chooseCrew("cpu", Precision::F64, 1), {}).appeal > 0.02);
  Dice dice(1, 1);
  const auto tube = [](int offset) { return std::abs(offset) < 11 ? -std::cos(offset / 7.0) : 0.5; };
  for (const Field& dull :
       {drawnBy([](int, int) { return -1; }), drawnBy([](int, int) { return 1; }),
        drawnBy([](int, int) { return INFINITY; }), drawnBy([](int, int) { return -INFINITY; }),
        drawnBy([](int x, int y) { return std::sin((x + y) / 9.0); }),
        drawnBy([&](int x, int y) { return tube(std::abs(x) < 11 ? x : y); }),
        drawnBy([&](int, int) { return dice.between(-1, 1); })}) {
    CHECK(appealOf(featuresOf(dull)) < 0.002);
  }
}

TEST_CASE("a mirror image resembles its original, and a shifted picture does not") {
  const auto disc = [](int right, int down) {
    return drawnBy([=](int x, int y) { return std::hypot(x - right, y - down) - 15; });
  };
  CHECK(resemblance(disc(30, 10), disc(-31, 10)) > 0.8);
  CHECK(resemblance(disc(30, 10), disc(-31, -10)) > 0.8);
  CHECK(resemblance(disc(30, 10), disc(0, 0)) < 0.2);
}

TEST_CASE("offers are surveyed, distinct, and settled by the seed alone") {
  const Scene whole{.pattern = "AABAB"};
  const std::vector<Scene> offers = offersOf(whole, {.seed = 5, .count = 3}, 2);
  REQUIRE(offers.size() == 3);
  CHECK(offersOf(whole, {.seed = 5, .count = 2}, 1) == std::vector(offers.begin(), offers.begin() + 2));
  CHECK(offersOf(whole, {.seed = 6, .count = 1}).at(0) != offers[0]);
  for (std::size_t index = 0; index < offers.size(); ++index) {
    Scene again = offers[index];
    CHECK_NOTHROW(validate(again));
    CHECK((again.pattern == "AABAB" && again.survey.converged && !needsSurvey(again)));
    followIterations(again, true);
    CHECK(surveyed(again, chooseCrew("cpu", Precision::F64, 1)).iterations == offers[index].iterations);
    CHECK_FALSE(isSamePlace(again, offers[(index + 1) % offers.size()]));
  }
}

TEST_CASE("a view that is found upside down is offered the right way up") {
  const View view = offersOf({.pattern = "AAABBB"}, {.seed = 7, .count = 1}).at(0).view;
  CHECK((view.a.span() > 0 && view.b.span() > 0));
  CHECK(std::abs(view.rotation) <= 90);
}

TEST_CASE("discover writes a sheet, and files and commands that draw the same pictures") {
  const TempFolder folder;
  const Finished found =
      shell(folder, "lyapunov discover --count 2 --size 64x36 --sheet all.png -o f/%d.png");
  REQUIRE(found.status == 0);
  const std::vector<std::string_view> lines = split(trimmed(found.out), '\n');
  REQUIRE(lines.size() == 2);
  succeed(folder, std::string(lines[1]));
  CHECK((readPng(folder / "lyapunov.png") == readPng(folder / "f/2.png")));
  CHECK(openScene(folder / "f/1.png").scene.view != openScene(folder / "f/2.png").scene.view);
  CHECK(readPng(folder / "all.png").size.pixels() > 2L * 64 * 36);
}

TEST_CASE("discover says what is wrong, and leaves no file") {
  const TempFolder folder;
  const auto message = [&](const std::string& options, int status) {
    return onlyMessage(shell(folder, "lyapunov discover " + options), status);
  };
  CHECK_THAT(message("--count 0", 2), mentions("--count"));
  CHECK_THAT(message("-o one.png", 2), mentions("%02d") && mentions("--sheet"));
  CHECK_THAT(message("-o %d.bmp", 2), mentions(".bmp"));
  CHECK_THAT(message("--sheet all.tif", 2), mentions("--sheet"));
  CHECK_THAT(message("--pattern AB --a 2.2:2.4 --b 2.2:2.4", 1), mentions("nothing striking"));
  CHECK(folder.names().empty());
}

}  // namespace lyapunov::test
