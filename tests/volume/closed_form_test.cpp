#include <cmath>

#include "engine/render/surface.hpp"
#include "tests/volume/volumes.hpp"

namespace lyapunov::test {
namespace {

/// Below a level of -1/2 it is a ball about the box's centre, whose radius in box sides is the root of 1/8.
const std::string ballExponent = "u^2 + v^2 + w^2 - 1";
constexpr double squaredRadius = 0.125;

struct Chord {
  Vector3 heading;
  double middle;      ///< From the eye.
  double halfLength;  ///< 0 for a ray that misses.
};

Chord chordThroughBall(const Scene& scene, int column, int row) {
  const Camera camera = Camera::of(scene);
  const Vector3 heading = camera.rayThrough(column + 0.5, row + 0.5, scene.size);
  const double middle = -camera.eye.dot(heading);
  const Vector3 nearest = camera.eye + heading * middle;
  return {heading, middle, std::sqrt(std::max(0.0, squaredRadius - nearest.dot(nearest)))};
}

}  // namespace

TEST_CASE("a solid ball has its exact depth and normal") {
  const std::string precision = GENERATE("f64", "f32");
  const Scene scene = volumeOfExponent(ballExponent, {"look solid", "precision " + precision, "eye 2,-3,4"});
  const Field surfaces = raysOn(allDevices().front(), scene, surfaceReadout);
  const Field normals = raysOn(allDevices().front(), scene, normalReadout);
  const double step = std::sqrt(3.0) / scene.volume.steps;
  int hits = 0;
  for (int row = 0; row < scene.size.height; ++row) {
    for (int column = 0; column < scene.size.width; ++column) {
      CAPTURE(precision, column, row);
      const auto [heading, middle, halfLength] = chordThroughBall(scene, column, row);
      if (2 * halfLength < SOLID_STEPS * step) {
        CHECK(rayAt(surfaces, column, row).x == -1);
        continue;
      }
      ++hits;
      CHECK_THAT(rayAt(surfaces, column, row).x, WithinAbs(middle - halfLength, step / 256));
      // It is taken a quarter of a step under the surface.
      const Vector3 outwards = (Camera::of(scene).eye + heading * (middle - halfLength + step / 4)).unit();
      CHECK((rayAt(normals, column, row) - outwards).length() < (precision == "f64" ? 2e-4 : 2e-3));
    }
  }
  CHECK(hits > 40);
}

TEST_CASE("a glass ball absorbs the integral of its depth below the level") {
  const Scene scene = volumeOfExponent(ballExponent, {"density 20", "eye 2,-3,4"});
  const Field surfaces = raysOn(allDevices().front(), scene, surfaceReadout);
  double least = 1;
  for (int row = 0; row < scene.size.height; ++row) {
    for (int column = 0; column < scene.size.width; ++column) {
      // Along the chord, level - exponent is 4 (halfLength^2 - s^2).
      const double integral = 16.0 / 3 * std::pow(chordThroughBall(scene, column, row).halfLength, 3);
      const double clear = std::exp(-20 * integral / std::sqrt(3.0));
      CHECK_THAT(rayAt(surfaces, column, row).y, WithinAbs(clear, 1e-4));
      least = std::min(least, clear);
    }
  }
  CHECK(least < 0.1);
}

TEST_CASE("glass is no denser for being more than two bits below the level") {
  const Scene scene =
      volumeOfExponent("u + v + w - 9", {"density 1", "size 1x1", "eye 0,0,5", "steps 10000"});
  CHECK_THAT(rayAt(raysOn(allDevices().front(), scene, surfaceReadout), 0, 0).y,
             WithinAbs(std::exp(-2 / std::sqrt(3.0)), 1e-4));
}

TEST_CASE("the point under a pixel lies on the surface, whichever way the axes run") {
  const std::string axes = GENERATE("up v", "up w", "across v", "rotate 30", "param w=1:-1");
  const Scene scene = volumeOfExponent("(u - 0.1)^2 + (v - 0.1)^2 + (w - 0.1)^2 - 1", {"look solid", axes});
  const auto [up, across, depth] = surfaceAt(scene, 11, 8, processorCrew()).value();
  CHECK_THAT((Vector3{up - 0.1, across - 0.1, depth - 0.1}.length()), WithinAbs(std::sqrt(0.5), 1e-4));
  CHECK(!surfaceAt(scene, 0, 0, processorCrew()));
}

TEST_CASE("an eye within a solid sees the next surface") {
  const Scene scene =
      volumeOfExponent("0*u*v - 4*w^2", {"look solid", "level -1", "eye 0,0,0.8", "size 1x1"});
  CHECK_THAT(surfaceAt(scene, 0, 0, processorCrew()).value().depth, WithinAbs(-0.5, 1e-4));
}

TEST_CASE("a ball casts a soft shadow on a floor, and shelters it from the sky") {
  // Seen from far above with the light to the right, a pixel is 0.02 of u, and the floor is at w = -0.5.
  const std::vector<std::string> options{"look solid",   "eye 0,0,199.5", "fov 0.573",
                                         "size 100x100", "light_angle 0", "light_height 30"};
  const auto rowOf = [&](const std::string& exponent) {
    const Field field = renderField(makeJob(volumeOfExponent(exponent, options)), processorCrew(),
                                    {.region = Rect{0, 50, 100, 1}})
                            .field;
    std::vector<double> reds(100);
    for (int column = 0; column < 100; ++column) reds[column] = rayAt(field, column, 0).x;
    return reds;
  };
  const std::vector<double> bare = rowOf("9*(w + 0.5) - 0.5 + 0*u*v");
  const std::vector<double> shaded = rowOf("min(9*(w + 0.5), 20*(u^2 + v^2 + (w + 0.4)^2 - 0.09)) - 0.5");
  CHECK(shaded[95] == bare[95]);
  CHECK(shaded[5] == bare[5]);
  CHECK(shaded[25] < 0.6 * bare[25]);
  CHECK(shaded[66] < 0.95 * bare[66]);
  int between = 0;
  for (int column = 5; column < 25; ++column)
    between += shaded[column] > 1.1 * shaded[25] && shaded[column] < 0.98 * bare[column] ? 1 : 0;
  CHECK(between >= 1);
}

}  // namespace lyapunov::test
