#pragma once

#include <vector>

#include "engine/scene/scene.hpp"

namespace lyapunov {

/// What one of a scene's axes is at the centre of each sample of its field.
struct AxisValues {
  NumberName name;  ///< Of kind None where no range has this direction.
  /// One row or one column. In a turned or skewed view, where it changes both ways, it is the whole field.
  Size size;
  std::vector<double> values;  ///< Row by row from the top, as the field is.
};

enum class Way { Across, Up };

/// Its name and size, with no values yet.
AxisValues axisShape(const Scene& scene, Way way);
/// The values of one of the rows of that size.
std::vector<double> axisRow(const Scene& scene, Way way, int row);
AxisValues axisValues(const Scene& scene, Way way);
/// Of voxels' third axis, for each layer. The other two are those of one layer.
std::vector<double> depthValues(const Scene& scene);

}  // namespace lyapunov
