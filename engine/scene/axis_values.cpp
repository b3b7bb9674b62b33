#include "engine/scene/axis_values.hpp"

#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

double Rates::*coordinateOf(const View& view, Way way) {
  return (way == Way::Across) == view.swapAxes ? &Rates::a : &Rates::b;
}

Size layerSize(const Scene& scene) {
  return {scene.size.width * scene.samples, scene.size.height * scene.samples};
}

}  // namespace

AxisValues axisShape(const Scene& scene, Way way) {
  Size size = layerSize(scene);
  const Grid grid(scene.view, size);
  const auto coordinate = coordinateOf(scene.view, way);
  if (grid.perColumn().*coordinate == 0) size.width = 1;
  if (grid.perRow().*coordinate == 0) size.height = 1;
  return {way == Way::Across ? acrossOf(scene) : upOf(scene), size};
}

std::vector<double> axisRow(const Scene& scene, Way way, int row) {
  const Grid grid(scene.view, layerSize(scene));
  const auto coordinate = coordinateOf(scene.view, way);
  std::vector<double> values(axisShape(scene, way).size.width);
  for (int column = 0; double& value : values) value = grid.atPixel(column++, row).*coordinate;
  return values;
}

AxisValues axisValues(const Scene& scene, Way way) {
  AxisValues axis = axisShape(scene, way);
  axis.values.reserve(axis.size.pixels());
  for (int row = 0; row < axis.size.height; ++row) {
    const std::vector<double> values = axisRow(scene, way, row);
    axis.values.insert(axis.values.end(), values.begin(), values.end());
  }
  return axis;
}

std::vector<double> depthValues(const Scene& scene) {
  std::vector<double> values(scene.volume.layers);
  for (int layer = 0; double& value : values) value = layerDepth(scene, layer++, scene.volume.layers);
  return values;
}

}  // namespace lyapunov
