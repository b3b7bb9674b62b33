#pragma once

#include <optional>

namespace lyapunov {

/// A place in a volume, by the values of its three axes. For the usual ones they are A, B and C.
struct VolumePoint {
  double up = 0;
  double across = 0;
  double depth = 0;

  bool operator==(const VolumePoint&) const = default;
};

enum class Look { Glass, Solid };

inline constexpr double maxLevel = 1e6;
inline constexpr double maxDensity = 1e9;

/// How a scene with three axes is seen. The survey chooses a level, a density or an eye that is left out.
struct VolumeView {
  Look look = Look::Glass;
  std::optional<double> level;  ///< There is matter where the exponent is below it.
  std::optional<double>
      density;      ///< Glass's absorption over the box's diagonal, for each bit below the level.
  int steps = 600;  ///< To the box's diagonal.
  std::optional<VolumePoint> eye;
  std::optional<VolumePoint> target;  ///< The box's centre, if there is none.
  double turn = 0;            ///< Degrees that the eye has gone round the target, anticlockwise from above.
  double fov = 30;            ///< Degrees across the picture's shorter side.
  std::optional<double> cut;  ///< The value of the third axis at which the box is cut off.
  int layers = 0;             ///< If there are any, the scene is voxels and not a picture.

  bool operator==(const VolumeView&) const = default;
};

}  // namespace lyapunov
