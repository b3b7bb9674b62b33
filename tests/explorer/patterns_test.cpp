#include "app/explorer/model/edits.hpp"
#include "app/explorer/model/live_text.hpp"
#include "app/explorer/model/neighbours.hpp"
#include "tests/explorer/headless.hpp"

namespace lyapunov::test {

using Patterns = std::vector<std::string>;

TEST_CASE("the scene follows each keystroke, and a bad one keeps the last pattern") {
  Headless app;
  LiveText box = patternText();
  CHECK(box.text(app.explorer.scene()) == "AB");
  box.type(app.explorer, "b3");
  CHECK(app.explorer.scene().pattern == "BBB");
  box.type(app.explorer, "b3x");
  CHECK(app.explorer.scene().pattern == "BBB");
  CHECK(box.text(app.explorer.scene()) == "b3x");
  CHECK_THAT(box.problem(), mentions("'x' at position 3") && !mentions("--pattern"));
  box.type(app.explorer, "b3a");
  CHECK(app.explorer.scene().pattern == "BBBA");
  CHECK(box.problem().empty());

  app.explorer.undo();
  CHECK(box.text(app.explorer.scene()) == "AB");
}

TEST_CASE("a new constant gets a value, and an old one keeps its own") {
  const Scene scene = withPattern({.rates = {std::nullopt, std::nullopt, 1.5}}, "ACD");
  CHECK(scene.rates[2] == 1.5);
  CHECK(scene.rates[3] == 3.2);
  CHECK_FALSE(scene.rates[4]);
}

TEST_CASE("the warmup follows the iterations until the user sets it") {
  CHECK(withIterations({}, 50'000).warmup == 5000);
  CHECK(withIterations({.warmup = 7}, 50'000).warmup == 7);
  CHECK(withIterations({.warmup = 700}, 100).warmup == 10);
}

TEST_CASE("a pattern's neighbours are each one edit away, and listed once") {
  const Neighbours found = neighboursOf("AAB");
  CHECK(found.flipped == Patterns{"BAB", "ABB", "AAA"});
  CHECK(found.added == Patterns{"AAAB", "BAAB", "ABAB", "AABB", "AABA"});
  CHECK(found.dropped == Patterns{"AB", "AA"});
  CHECK(found.rotated == Patterns{"ABA", "BAA"});
  CHECK(neighboursOf("A").dropped.empty());
  CHECK(neighboursOf(std::string(maxPatternLength, 'A')).added.empty());
}

TEST_CASE("the patterns of a length are all those with both letters") {
  CHECK(patternsOfLength(3) == Patterns{"AAB", "ABA", "ABB", "BAA", "BAB", "BBA"});
  CHECK(patternsOfLength(longestBrowsedPattern).size() == 4094);
}

TEST_CASE("a thumbnail follows its scene, and keeps its old picture meanwhile") {
  Headless app;
  Scene scene{.pattern = "ABB", .size = {24, 16}, .samples = 2};
  const auto ask = [&] { return app.explorer.thumbnails.want("one", scene, scene.size); };
  app.until([&] { return ask() != nullptr; });
  const auto first = ask();
  CHECK((*first == pictureOf(scene)));

  scene.view.a = {3, 4};
  CHECK(ask() == first);
  app.until([&] { return ask() != first; });
  CHECK((*ask() == pictureOf(scene)));
}

TEST_CASE("an urgent thumbnail does not wait for those that were asked for before it") {
  Headless app;
  const Scene endless{.view = {{3.9, 4}, {3.9, 4}}, .iterations = maxIterations};
  app.until([&] {
    REQUIRE(app.explorer.thumbnails.want("slow", endless, {256, 256}) == nullptr);
    return app.explorer.thumbnails.want("preview", {}, {8, 6}, /*urgent=*/true) != nullptr;
  });
}

}  // namespace lyapunov::test
