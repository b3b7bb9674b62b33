#include "engine/animation/animation.hpp"
#include "tests/volume/volumes.hpp"

namespace lyapunov::test {

TEST_CASE("a whole turn goes round at one speed and loops") {
  const Scene start = usualVolume({"eye 5,3,7"});
  const Animation film({start, typed({"turn 360"}, start)}, {.frames = 8, .loop = true});
  REQUIRE(film.legs() == 1);
  for (int frame = 0; frame < 8; ++frame) {
    const double angle = frame * std::numbers::pi / 4;
    CHECK((Camera::of(film.sceneAt(frame)).eye - Vector3{2 * std::sin(angle), 1, 2 * std::cos(angle)})
              .length() < 1e-9);
  }
}

TEST_CASE("a flight swings round its target, and passes through keyframes with no jerk") {
  const std::vector<Scene> keyframes{usualVolume({"eye 3,3,7", "level -0.6"}),
                                     usualVolume({"eye 4,4,-1", "level -0.3"}),
                                     usualVolume({"eye 4,1,2", "target 3.2,3,3", "c 2.5:3.5"})};
  const Animation film(keyframes, {.frames = 400});
  const auto eyeAt = [&](int frame) { return Camera::of(film.sceneAt(frame)).eye; };
  for (int frame = 0; frame < film.frameOf(1); ++frame) CHECK(eyeAt(frame).length() > 1.99);
  const int middle = film.frameOf(1);
  CHECK(film.sceneAt(middle) == keyframes[1]);
  const Vector3 arriving = eyeAt(middle) - eyeAt(middle - 1);
  CHECK((eyeAt(middle + 1) - eyeAt(middle) - arriving).length() < 0.05 * arriving.length());
  CHECK_THAT(levelOf(film.sceneAt(middle - 1)), WithinAbs(-0.3, 0.01));
  CHECK_THAT(depthRange(film.sceneAt(398)).span(), WithinAbs(1, 0.02));
}

TEST_CASE("keyframes that cannot share a flight say why") {
  const auto filmTo = [](const Scene& other) { Animation({usualVolume(), other}, {}); };
  CHECK_THROWS_WITH(filmTo(usualVolume({"c 3"})), mentions("one is a volume"));
  CHECK_THROWS_WITH(filmTo(usualVolume({"c 4:2"})), mentions("opposite ways"));
  CHECK_THROWS_WITH(filmTo(usualVolume({"cut 3"})), mentions("only one is cut"));
  CHECK_THROWS_WITH(filmTo(usualVolume({"look solid"})), mentions("looks differ"));
}

TEST_CASE("a picture does not boil when the camera barely moves") {
  const std::string look = GENERATE("glass", "solid");
  const Scene scene = usualVolume({"size 48x27", "steps 600", "eye 5.5,6.2,7.7", "look " + look});
  const Image still = pictureOf(scene);
  const Image moved = pictureOf(typed({"turn 0.002"}, scene));
  double levels = 0;
  for (std::size_t at = 0; at < still.bytes.size(); ++at)
    levels += std::abs(still.bytes[at] - moved.bytes[at]);
  CHECK(levels / static_cast<double>(still.bytes.size()) < 0.5);
}

}  // namespace lyapunov::test
