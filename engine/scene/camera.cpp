#include "engine/scene/camera.hpp"

#include <algorithm>

#include "engine/scene/direction.hpp"

namespace lyapunov {

Bearing Bearing::of(Vector3 offset) {
  const double level = std::sqrt(offset.x * offset.x + offset.z * offset.z);
  return {offset.z >= 0 ? angleOf(offset.z, offset.x) : 180 - angleOf(-offset.z, offset.x),
          angleOf(level, offset.y), offset.length()};
}

Vector3 Bearing::offset() const {
  const Direction round = direction(azimuth);
  const Direction rise = direction(elevation);
  return Vector3{rise.cos * round.sin, rise.sin, rise.cos * round.cos} * distance;
}

Camera Camera::of(const Scene& scene) {
  const VolumeView& volume = scene.volume;
  const VolumeBox box(scene);
  const Vector3 target = volume.target ? box.placeOf(*volume.target) : Vector3();
  const Vector3 offset = (volume.eye ? box.placeOf(*volume.eye) : usualEye) - target;
  const auto [cos, sin] = direction(volume.turn);
  return {target + Vector3{offset.x * cos + offset.z * sin, offset.y, offset.z * cos - offset.x * sin},
          target, volume.fov};
}

void Camera::applyTo(Scene& scene) const {
  const VolumeBox box(scene);
  scene.volume.eye = box.pointAt(eye);
  scene.volume.target = box.pointAt(target);
  scene.volume.turn = 0;
  scene.volume.fov = fov;
  scene.survey.eye = false;
  if (!scene.survey.any()) scene.survey.view = 0;
}

Vector3 Camera::right() const {
  const Vector3 level = forward().cross({0, 1, 0});
  return level.length() > 1e-9 ? level.unit() : Vector3{1, 0, 0};
}

double Camera::pixelAngle(Size size) const {
  const auto [cos, sin] = direction(fov / 2);
  return 2 * sin / cos / std::min(size.width, size.height);
}

Vector3 Camera::rayThrough(double x, double y, Size size) const {
  return (forward() + (right() * (x - size.width / 2.0) + up() * (size.height / 2.0 - y)) * pixelAngle(size))
      .unit();
}

Camera Camera::orbited(double rightwards, double upwards) const {
  constexpr double steepest = 89;
  const auto [azimuth, elevation, away] = Bearing::of(eye - target);
  return {
      target +
          Bearing{azimuth + rightwards, std::clamp(elevation + upwards, -steepest, steepest), away}.offset(),
      target, fov};
}

Camera Camera::approached(double factor) const { return {target + (eye - target) * factor, target, fov}; }

Camera Camera::flown(double rightwards, double upwards, double forwards) const {
  const Vector3 way = right() * rightwards + up() * upwards + forward() * forwards;
  return {eye + way, target + way, fov};
}

}  // namespace lyapunov
