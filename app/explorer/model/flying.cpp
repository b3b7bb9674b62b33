#include "app/explorer/model/flying.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/explorer/model/volumes.hpp"
#include "engine/base/text.hpp"
#include "engine/render/surface.hpp"
#include "engine/scene/following.hpp"
#include "engine/scene/look.hpp"

namespace lyapunov::explorer {
namespace {

/// For a drag across the window's shorter side.
constexpr double orbitDegrees = 180;
/// The rest are in box sides. From further off than this the box is a speck.
constexpr double furthestFlight = 50;
constexpr double nearestApproach = 1e-6;
/// An eye that flies forwards comes this near to its target, and then pushes it ahead.
constexpr double pushingDistance = 0.25;

/// The scene in the colours of another, at its own exposure.
Scene colouredAs(Scene scene, const Scene& other) {
  if (ownPalette(scene) != ownPalette(other)) setPalette(scene, ownPalette(other));
  return scene;
}

void moveCamera(Explorer& explorer, const std::function<Camera(const Camera&)>& move) {
  if (!isVolume(explorer.scene())) return;
  Scene scene = asSeen(explorer.scene(), explorer.frame());
  const Camera from = Camera::of(scene);
  const Camera to = move(from);
  const auto reach = [](const Camera& camera) {
    return std::max(camera.eye.length(), camera.target.length());
  };
  if (!(reach(to) <= std::max(furthestFlight, reach(from))))
    return explorer.notices.problem("This is as far out as the explorer goes. Home leads back");
  if (to.distance() < std::min(nearestApproach, from.distance() * 0.999))
    return explorer.notices.problem("This is as near to its target as the eye goes. W flies on");
  to.applyTo(scene);
  explorer.attempt([&] { explorer.go(scene, "fly"); });
}

Camera turnedInPlace(const Camera& camera, double leftwards, double upwards) {
  const Camera opposite = Camera{camera.target, camera.eye, camera.fov}.orbited(leftwards, upwards);
  return {camera.eye, opposite.eye, camera.fov};
}

Camera advanced(const Camera& camera, double share) {
  const double distance = camera.distance();
  const double left = std::max(distance * (1 - share), std::min(distance, pushingDistance));
  return camera.flown(0, 0, distance * share - (distance - left)).approached(left / distance);
}

void leaveVolume(Explorer& explorer, const Scene& flat) {
  const Scene volume = explorer.scene();
  explorer.go(flat);
  explorer.settings.lastLift = {explorer.scene(), volume};
}

}  // namespace

void switchDimensions(Explorer& explorer) {
  explorer.attempt([&] {
    const Scene now = asSeen(explorer.scene(), explorer.frame());
    const std::optional<Lift> last = explorer.settings.lastLift;
    if (isVolume(now)) {
      const bool same = last && viewStamp(now) == viewStamp(last->volume) &&
                        (!now.volume.cut || now.volume.cut == last->volume.volume.cut);
      return leaveVolume(explorer, same ? colouredAs(last->flat, now)
                                        : lowered(now, now.volume.cut.value_or(depthRange(now).centre())));
    }
    const bool same = last && viewStamp(explorer.scene()) == viewStamp(last->flat);
    Scene volume =
        same ? colouredAs(last->volume, now) : lifted(now, last ? depthOf(last->volume) : std::nullopt);
    if (last) volume.volume.look = last->volume.volume.look;
    const Scene flat = explorer.scene();
    explorer.go(volume);
    explorer.settings.lastLift = {flat, explorer.scene()};
    if (volume.pattern != flat.pattern) {
      explorer.notices.done("C has taken a step of the pattern, and is the third axis. V goes back");
    }
  });
}

void openSurface(Explorer& explorer, Point pixel) {
  const Scene scene = explorer.shown();
  if (!isVolume(scene)) return;
  const int column = static_cast<int>(std::clamp<double>(pixel.x, 0, scene.size.width - 1));
  const int row = static_cast<int>(std::clamp<double>(pixel.y, 0, scene.size.height - 1));
  explorer.inBackground([=, &explorer, processor = explorer.processor()](const std::stop_token& stop) {
    Scene exact = scene;
    exact.precision = Precision::F64;
    return [&explorer, scene, point = surfaceAt(exact, column, row, processor, stop)] {
      if (!isVolume(explorer.scene()) || viewStamp(explorer.scene()) != viewStamp(scene)) return;
      if (!point) return explorer.notices.done("There is no surface there to open a flat picture through");
      const VolumeBox box(scene);
      const Vector3 place = box.placeOf(*point);
      // A ray's length has only a float's digits, and a cut's face is to give its very picture.
      constexpr double onFace = 1e-4;
      const double front = cutShare(scene);
      const double depth = place.z + 0.5 > front - onFace ? scene.volume.cut.value_or(box.depth().to)
                                                          : depthAtShare(scene, std::max(0.0, place.z + 0.5));
      leaveVolume(explorer, lowered(asSeen(explorer.scene(), explorer.frame()), depth));
      explorer.inspector.pin = box.ratesAt(place);
      explorer.notices.done(fmt::format("The flat picture at {} = {:.6g}. V goes back to the volume",
                                        depthOf(scene)->text(), depth));
    };
  });
}

void fly(Explorer& explorer, const Motion& motion) {
  const Size window = explorer.frame().size;
  const double perPixel = orbitDegrees / std::min(window.width, window.height);
  moveCamera(explorer, [&](Camera camera) {
    if (motion.shift != Point{})
      camera = camera.orbited(-motion.shift.x * perPixel, motion.shift.y * perPixel);
    if (motion.degrees != 0) camera = turnedInPlace(camera, motion.degrees, 0);
    camera = camera.approached(std::exp2(-motion.doublings));
    const Vector3 way = motion.travel * camera.distance();
    return advanced(camera.flown(way.x, way.y, 0), motion.travel.z);
  });
}

void lookAround(Explorer& explorer, Point shift) {
  moveCamera(explorer, [&](const Camera& camera) {
    const double perPixel = camera.pixelAngle(explorer.frame().size) * 180 / std::numbers::pi;
    return turnedInPlace(camera, shift.x * perPixel, shift.y * perPixel);
  });
}

void slideCamera(Explorer& explorer, Point shift) {
  moveCamera(explorer, [&](const Camera& camera) {
    const double perPixel = camera.pixelAngle(explorer.frame().size) * camera.distance();
    return camera.flown(-shift.x * perPixel, shift.y * perPixel, 0);
  });
}

void resetCamera(Explorer& explorer) {
  Scene scene = explorer.scene();
  const Scene& opened = explorer.opened();
  const bool known = sameBox(opened, scene);
  const VolumeView first = known ? opened.volume : VolumeView();
  scene.volume.eye = first.eye;
  scene.volume.target = first.target;
  scene.volume.turn = first.turn;
  scene.volume.fov = first.fov;
  scene.survey.eye = known && opened.survey.eye;
  explorer.attempt([&] { explorer.go(scene); });
}

void changeSetting(Explorer& explorer, const std::string& key, const Value& value, std::string_view gesture) {
  explorer.attempt([&] { explorer.go(edited(explorer.scene(), {{key, value}}), gesture); });
}

void switchLook(Explorer& explorer) {
  changeSetting(explorer, "look",
                std::string(explorer.scene().volume.look == Look::Glass ? "solid" : "glass"));
}

Range usualLevels(const Scene& scene) {
  return {-3 * middleOf(scene.palette.order), 2 * middleOf(scene.palette.chaos)};
}

void nudgeLevel(Explorer& explorer, double steps) {
  const double step = roundedToDigits(middleOf(explorer.scene().palette.order) / 10, 1);
  const double level = std::round(levelOf(explorer.scene()) / step + steps) * step;
  changeSetting(explorer, "level", level == 0 ? 0 : roundedToDigits(level, 6), "level");
}

void nudgeDensity(Explorer& explorer, double steps) {
  if (explorer.scene().volume.look != Look::Glass) return explorer.notices.done("Only glass has a density");
  constexpr double least = 0.01;
  const double density = std::max(least, densityOf(explorer.scene()) * std::exp2(steps / 3));
  changeSetting(explorer, "density", roundedToDigits(density, 3), "density");
}

void nudgeCut(Explorer& explorer, double steps) {
  constexpr double stepsInBox = 40;
  const Scene& scene = explorer.scene();
  const double share = std::round(cutShare(scene) * stepsInBox + steps) / stepsInBox;
  changeSetting(explorer, "cut", depthAtShare(scene, std::max(share, leastCutShare)), "cut");
}

void switchCut(Explorer& explorer) {
  constexpr double firstShare = 0.75;
  const Scene& scene = explorer.scene();
  changeSetting(explorer, "cut",
                scene.volume.cut ? Value(std::string("none")) : Value(depthAtShare(scene, firstShare)));
}

}  // namespace lyapunov::explorer
