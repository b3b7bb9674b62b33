#pragma once

#include "engine/scene/volume.hpp"

namespace lyapunov {

/// Where the eye is put, as a place, when nothing says otherwise: off the corner at which all ranges end. It
/// is just far enough for the usual field of view to hold the box at any turn.
inline constexpr Vector3 usualEye{1.7, 1.3, 2.45};

/// An eye's place about its target. Angles are in degrees.
struct Bearing {
  double azimuth = 0;    ///< From z towards x.
  double elevation = 0;  ///< From -90 to 90.
  double distance = 1;

  static Bearing of(Vector3 offset);
  Vector3 offset() const;
};

/// A volume's camera, in the places of its VolumeBox. It has the same bits on every machine, and never rolls.
struct Camera {
  Vector3 eye;  ///< After the scene's turn.
  Vector3 target;
  double fov;

  static Camera of(const Scene& scene);
  /// Fixes the scene's eye, target and field of view, and leaves it no turn.
  void applyTo(Scene& scene) const;

  double distance() const { return (eye - target).length(); }
  Vector3 forward() const { return (target - eye).unit(); }
  Vector3 right() const;
  Vector3 up() const { return right().cross(forward()); }

  /// The change of a ray's heading from one pixel to the next, where that through the centre is `forward`.
  double pixelAngle(Size size) const;
  /// The unit heading through a position in pixels from the top left corner.
  Vector3 rayThrough(double x, double y, Size size) const;

  /// The eye goes round the target by so many degrees, to the right and upwards. It stops short of the poles.
  Camera orbited(double rightwards, double upwards) const;
  /// Its distance is multiplied by the factor.
  Camera approached(double factor) const;
  /// Eye and target move together, by so many box sides.
  Camera flown(double rightwards, double upwards, double forwards) const;
};

}  // namespace lyapunov
