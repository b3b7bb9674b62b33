#include <numbers>

#include "engine/colour/colour_spaces.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/measure/difference.hpp"
#include "engine/survey/survey.hpp"
#include "tests/volume/volumes.hpp"

namespace lyapunov::test {

TEST_CASE("a third range in use makes a volume, with counts and samples of its own") {
  for (const Scene& start : {Scene(), following({})}) {
    const Scene scene = typed({"pattern ABC", "c 2:4"}, start);
    CHECK(depthOf(scene) == NumberName::rate('C'));
    CHECK(scene.iterations == 400);
    CHECK(scene.warmup == 100);
    CHECK(scene.samples == 2);
    CHECK(typed({"iterations 1000"}, scene).warmup == 250);
    CHECK(typed({"size 8x8x8"}, scene).samples == 1);
    CHECK(!isVolume(typed({"c 2:4"}, start)));
  }
}

TEST_CASE("a surveyed volume is saved whole, and chosen again only for another box") {
  const Scene scene =
      surveyed(typed({"pattern ABC", "c 2:4", "cut 3.5", "look solid"}, following({})), processorCrew());
  CHECK(scene.iterations == 400);
  CHECK(!needsSurvey(scene));
  CHECK(sceneFromToml(sceneToToml(scene), "saved") == scene);
  CHECK(!needsSurvey(typed({"level -1", "turn 40", "size 9x9"}, scene)));

  const Scene voxels = typed({"size 4x5x6", "target 3,3,3.5"}, scene);
  CHECK(sceneFromToml(sceneToToml(voxels), "saved") == voxels);

  const Scene moved =
      surveyed(typed({"a 3.5:3.6", "b 3.5:3.6", "c 3.45:3.55", "density 7"}, scene), processorCrew());
  CHECK(moved.volume.density == 7);
  CHECK(levelOf(moved) > levelOf(scene) / 2);
  CHECK_THAT(Camera::of(moved).distance(), WithinAbs(Camera::of(scene).distance(), 1e-9));

  CHECK(sceneToToml(typed({"c 3"}, scene)).find("eye") == std::string::npos);
  CHECK(sceneToToml({}).find("fov") == std::string::npos);
}

TEST_CASE("the survey puts the eye on the side with less matter") {
  const auto eyeFor = [](const char* range) {
    return Camera::of(surveyed(usualVolume({range}), processorCrew())).eye;
  };
  CHECK(eyeFor("b 2:4").x > 0);
  CHECK(eyeFor("b 4:2").x < 0);
  CHECK(eyeFor("a 4:2").y < 0);
}

TEST_CASE("each layer of voxels is the flat picture at its centre") {
  const Scene scene = usualVolume({"size 9x5x4", "c 4:2"});
  const Field voxels = renderVoxels(scene, true, processorCrew()).field;
  REQUIRE(voxels.size == Size{9, 20});
  for (int layer = 0; const char* depth : {"c 3.75", "c 3.25", "c 2.75", "c 2.25"}) {
    const Scene flat = typed({"pattern ABC", depth, "size 9x5", "iterations 400", "warmup 100"});
    CHECK(std::ranges::equal(fieldOn(allDevices().front(), flat).exponents,
                             std::span(voxels.exponents).subspan(std::size_t{45} * layer++, 45)));
  }
}

TEST_CASE("the cutting plane's face is the flat picture") {
  // From 1 in front of the face, which is 2 wide, a right angle just holds it. Order settles whatever the
  // rounding.
  const std::vector<std::string> face{"a 2:3.5",        "b 1.5:3.5",  "size 24x24", "samples 1",
                                      "iterations 400", "warmup 100", "pattern ABC"};
  const Scene cut =
      typed({"c 2:4", "cut 2.5", "eye 2.75,2.5,3.5", "target 2.75,2.5,2", "fov 90", "samples 1"},
            typed({"c 3"}, typed(face)));
  const Image flat = pictureOf(typed({"c 2.5"}, typed(face)));
  CHECK(compareImages(pictureOf(cut), flat).largestLevels <= 1);
  CHECK(compareImages(pictureOf(typed({"look solid"}, cut)), flat).largestLevels <= 1);
}

TEST_CASE("a volume's samples, fixed or adaptive, average its rays") {
  const Scene scene = volumeOfExponent("u^2 + v^2 + w^2 - 1", {"size 12x9", "steps 40", "density 10"});
  const Field rays = raysOn(allDevices().front(), typed({"size 96x72"}, scene));
  Image means{scene.size};
  for (int pixel = 0; pixel < scene.size.pixels(); ++pixel) {
    Vector3 sum;
    for (int ray = 0; ray < 64; ++ray)
      sum = sum + rayAt(rays, pixel % 12 * 8 + ray % 8, pixel / 12 * 8 + ray / 8);
    const Rgb colour = nearestRgb({sum.x / 64, sum.y / 64, sum.z / 64});
    means.bytes.insert(means.bytes.end(), {colour.red, colour.green, colour.blue});
  }
  const auto errorWith = [&](const char* samples) {
    return compareImages(pictureOf(typed({samples}, scene)), means).largestLevels;
  };
  CHECK(errorWith("samples 8") <= 1);
  CHECK(3 * errorWith("samples auto") < errorWith("samples 1"));
}

TEST_CASE("the camera orbits, approaches and flies") {
  const Camera camera{{0, 0, 2}, {}, 90};
  CHECK((camera.orbited(90, 0).eye - Vector3{2, 0, 0}).length() < 1e-12);
  CHECK((camera.orbited(180, 30).eye - Vector3{0, 1, -std::sqrt(3.0)}).length() < 1e-12);
  CHECK(camera.orbited(0, 400).up().y > 0);
  CHECK(camera.approached(0.25).eye == Vector3{0, 0, 0.5});
  CHECK(camera.flown(1, 2, 3).target == Vector3{1, 2, -3});
  CHECK((camera.rayThrough(20, 0, {40, 10}) - Vector3{0, 1, -1}.unit()).length() < 1e-12);

  Scene scene = usualVolume({"eye 5.8,5,5.2", "turn 90"});
  CHECK((Camera::of(scene).eye - Vector3{1.1, 1.4, -1}).length() < 1e-12);
  camera.applyTo(scene);
  CHECK(scene.volume.eye == VolumePoint{3, 3, 7});
}

TEST_CASE("the eye that the survey chooses sees the whole box at every turn") {
  Scene scene = surveyed(typed({"pattern ABC", "c 2:4"}, following({})), processorCrew());
  double furthest = 0;
  for (int turn = 0; turn < 90; ++turn) {
    scene.volume.turn = turn;
    const Camera camera = Camera::of(scene);
    for (int corner = 0; corner < 8; ++corner) {
      const Vector3 way =
          Vector3{(corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5} - camera.eye;
      for (const Vector3 side : {camera.right(), camera.up()})
        furthest = std::max(furthest, std::abs(way.dot(side)) / way.dot(camera.forward()));
    }
  }
  CHECK(furthest < std::tan(scene.volume.fov / 2 * std::numbers::pi / 180));
}

}  // namespace lyapunov::test
