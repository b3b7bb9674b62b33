#include "engine/animation/flight.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/error.hpp"
#include "engine/base/geometric.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/camera.hpp"
#include "engine/survey/survey.hpp"

namespace lyapunov {
namespace {

void requireFlight(const Scene& from, const Scene& to) {
  if (!isVolume(from) || !isVolume(to)) throw badInput("one is a volume and the other is flat");
  if (depthOf(from) != depthOf(to))
    throw badInput("their third axes differ ({} and {})", depthOf(from)->text(), depthOf(to)->text());
  if ((depthRange(from).span() < 0) != (depthRange(to).span() < 0))
    throw badInput("their third ranges run opposite ways; reverse one of them");
  if (from.volume.cut.has_value() != to.volume.cut.has_value())
    throw badInput("only one is cut").advise("give a {} for both", {{"cut"}});
}

/// Its span changes geometrically, about the value that has the same place in both.
Range rangeBetween(Range from, Range to, double share) {
  if (from.span() == to.span())
    return {from.from + (to.from - from.from) * share, from.to + (to.to - from.to) * share};
  const double growth = naturalLog(to.span() / from.span());
  const double part = growth == 0 ? share : expLessOne(growth * share) / expLessOne(growth);
  return {from.from + (to.from - from.from) * part, from.to + (to.to - from.to) * part};
}

double unturnedAzimuth(Scene scene) {
  scene.volume.turn = 0;
  const Camera camera = Camera::of(scene);
  return Bearing::of(camera.eye - camera.target).azimuth;
}

}  // namespace

Flight::Attitude Flight::attitudeOf(const Scene& scene, double nearAzimuth) {
  const auto [eye, target, fov] = Camera::of(scene);
  const Bearing bearing = Bearing::of(eye - target);
  const double azimuth =
      nearAzimuth + std::remainder(unturnedAzimuth(scene) - nearAzimuth, 360) + scene.volume.turn;
  return {target.x,       target.y, target.z, azimuth, bearing.elevation, naturalLog(bearing.distance),
          naturalLog(fov)};
}

Flight::Flight(const Scene& from, const Scene& to) {
  requireFlight(from, to);
  ends_ = {attitudeOf(from, unturnedAzimuth(from)), attitudeOf(to, unturnedAzimuth(from))};
  depths_ = {depthRange(from), depthRange(to)};
  for (int part = 0; part < Parts; ++part)
    velocities_[0][part] = velocities_[1][part] = ends_[1][part] - ends_[0][part];
}

double Flight::length() const {
  const auto change = [&](Part part) { return ends_[1][part] - ends_[0][part]; };
  const Vector3 pan = Vector3{change(TargetX), change(TargetY), change(TargetZ)} *
                      naturalExp(-(ends_[0][LogDistance] + ends_[1][LogDistance]) / 2);
  const Vector3 swing = Vector3{change(Azimuth), change(Elevation)} * (std::numbers::pi / 180);
  const Vector3 zoom{change(LogDistance), change(LogFov), naturalLog(depths_[1].span() / depths_[0].span())};
  return std::sqrt(pan.dot(pan) + swing.dot(swing) + zoom.dot(zoom));
}

void Flight::join(double pace, Flight& next, double nextPace) {
  for (int part = 0; part < Parts; ++part) {
    const double before = (ends_[1][part] - ends_[0][part]) * pace;
    const double after = (next.ends_[1][part] - next.ends_[0][part]) * nextPace;
    // The harmonic mean lets no part overshoot its keyframes.
    const double through = before * after > 0 ? 2 * before * after / (before + after) : 0;
    velocities_[1][part] = through / pace;
    next.velocities_[0][part] = through / nextPace;
  }
}

void Flight::place(Scene& scene, double share) const {
  Attitude at{};
  for (int part = 0; part < Parts; ++part) {
    // Hermite's cubic, as a departure from the straight way.
    const double change = ends_[1][part] - ends_[0][part];
    const double bend =
        (velocities_[0][part] - change) * (1 - share) - (velocities_[1][part] - change) * share;
    at[part] = ends_[0][part] + share * (change + (1 - share) * bend);
  }
  setAmount(scene, depthOf(scene).value(), rangeBetween(depths_[0], depths_[1], share));
  const Vector3 target{at[TargetX], at[TargetY], at[TargetZ]};
  const double fov = ends_[0][LogFov] == ends_[1][LogFov] ? scene.volume.fov : naturalExp(at[LogFov]);
  Camera{target + Bearing{at[Azimuth], at[Elevation], naturalExp(at[LogDistance])}.offset(), target, fov}
      .applyTo(scene);
}

void settleVolumes(std::vector<Scene>& keyframes, const Crew& processor, const std::stop_token& stop) {
  std::optional<Vector3> chosenEye;
  std::int64_t iterations = 0;
  for (Scene& scene : keyframes) {
    if (!isVolume(scene)) continue;
    scene = surveyed(scene, processor, stop);
    if (scene.survey.iterations) iterations = std::max(iterations, scene.iterations);
    if (!scene.survey.eye) continue;
    // The survey's side of the box can change with the system, and the camera is not to swing for that.
    const VolumeBox box(scene);
    if (chosenEye && (*chosenEye - box.placeOf(scene.volume.eye.value())).length() > 1e-3)
      scene.volume.eye = box.pointAt(*chosenEye);
    if (!chosenEye) chosenEye = box.placeOf(scene.volume.eye.value());
  }
  for (Scene& scene : keyframes) {
    if (!isVolume(scene)) continue;
    if (scene.survey.iterations) setAutoIterations(scene, iterations);
    scene.survey = {};
  }
}

}  // namespace lyapunov
