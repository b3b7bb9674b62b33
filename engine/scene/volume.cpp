#include "engine/scene/volume.hpp"

#include "engine/base/error.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/camera.hpp"
#include "engine/scene/settings.hpp"

namespace lyapunov {
namespace {

/// In box sides. From further off, f32 could not tell neighbouring rays apart.
constexpr double furthestEye = 1000;
constexpr double nearestEye = 1e-9;

void validateVoxels(const Scene& scene) {
  const auto [width, height] = scene.size;
  const int layers = scene.volume.layers;
  if (!isVolume(scene)) {
    throw badSetting("size", "{}x{}x{} is for voxels, and this scene has no third range", width, height,
                     layers)
        .advise("add one, as in {} {}", {{"pattern", "ABC"}, {"c", "2:4"}});
  }
  constexpr std::int64_t mostRows = 1 << 30;
  if (layers > maxSide || scene.size.pixels() * layers > maxVoxels ||
      std::int64_t{height} * layers > mostRows) {
    throw badSetting(
        "size",
        "{}x{}x{} is too many voxels; the limits are {} in all, as in 4096x4096x4096, {} rows and {} layers",
        width, height, layers, maxVoxels, mostRows, maxSide);
  }
  if (scene.samples != 1 || scene.autoSamples)
    throw badSetting("samples", "a voxel is one sample").advise("use a larger {}", {{"size"}});
}

void validateCamera(const Scene& scene) {
  const VolumeBox box(scene);
  for (const auto& [key, point] :
       {std::pair("eye", scene.volume.eye), std::pair("target", scene.volume.target)}) {
    if (point && !(box.placeOf(*point).length() <= furthestEye)) {
      throw badSetting(key, "{} is more than {} times the box's side from it; the box's centre is {}",
                       textOf(*point), furthestEye, textOf(box.pointAt({})));
    }
  }
  const Camera camera = Camera::of(scene);
  if (camera.distance() >= nearestEye) return;
  throw badSetting("eye", "{} is on its target, so it looks nowhere", textOf(box.pointAt(camera.target)))
      .advise("move it, or give another {}", {{"target"}});
}

}  // namespace

std::optional<NumberName> depthOf(const Scene& scene) {
  for (const auto& spare : scene.axes.spare) {
    if (uses(scene, spare.first)) return spare.first;
  }
  return std::nullopt;
}

Range depthRange(const Scene& scene) { return scene.axes.spare.at(depthOf(scene).value()); }

Scene sliceAt(Scene scene, double depth) {
  setAmount(scene, depthOf(scene).value(), depth);
  scene.volume = {};
  scene.survey.level = scene.survey.density = scene.survey.eye = false;
  if (!scene.survey.any()) scene.survey.view = 0;
  return scene;
}

double layerDepth(const Scene& scene, int layer, int count) {
  const Range range = depthRange(scene);
  return range.from + range.span() * (layer + 0.5) / count;
}

Scene layerOf(const Scene& scene, int layer, int count) {
  return sliceAt(scene, layerDepth(scene, layer, count));
}

VolumeBox::VolumeBox(const Scene& scene) : depth_(depthRange(scene)), swapAxes_(scene.view.swapAxes) {
  // The box's face is square, so it is turned as a square picture would be.
  const Grid grid(scene.view, {1, 1});
  centre_ = {scene.view.a.centre(), scene.view.b.centre()};
  across_ = grid.perColumn();
  up_ = {-grid.perRow().a, -grid.perRow().b};
}

Rates VolumeBox::ratesAt(Vector3 place) const {
  return {centre_.a + (across_.a * place.x + up_.a * place.y),
          centre_.b + (across_.b * place.x + up_.b * place.y)};
}

VolumePoint VolumeBox::pointAt(Vector3 place) const {
  const Rates rates = ratesAt(place);
  const double depth = depth_.centre() + depth_.span() * place.z;
  return swapAxes_ ? VolumePoint{rates.b, rates.a, depth} : VolumePoint{rates.a, rates.b, depth};
}

Vector3 VolumeBox::placeOf(VolumePoint point) const {
  // In units of each axis's span, no product of two can underflow.
  const double spanA = std::abs(across_.a) + std::abs(up_.a);
  const double spanB = std::abs(across_.b) + std::abs(up_.b);
  const Vector3 a{across_.a / spanA, up_.a / spanA,
                  ((swapAxes_ ? point.across : point.up) - centre_.a) / spanA};
  const Vector3 b{across_.b / spanB, up_.b / spanB,
                  ((swapAxes_ ? point.up : point.across) - centre_.b) / spanB};
  const Vector3 solution = a.cross(b);
  return {-solution.x / solution.z, -solution.y / solution.z,
          (point.depth - depth_.centre()) / depth_.span()};
}

void validateVolume(const Scene& scene) {
  const VolumeView& volume = scene.volume;
  if (volume.layers != 0) validateVoxels(scene);
  if (!isVolume(scene)) return;
  if (scene.show == Show::Period && volume.layers == 0) {
    throw badSetting("show", "a volume's matter lies below a level, and periods have no such order")
        .advise("show another number, or write voxels, as with {}", {{"size", "256x256x256"}});
  }
  validateCamera(scene);
  if (!volume.cut) return;
  const Range range = depthRange(scene);
  const double share = (*volume.cut - range.from) / range.span();
  if (share > 0 && share <= 1) return;
  throw badSetting("cut", "{} {}; use a value of {} past {} and up to {}", *volume.cut,
                   share > 1 ? "is outside the box" : "leaves the box empty", depthOf(scene)->text(),
                   range.from, range.to);
}

void requirePixels(const Scene& scene) {
  if (scene.volume.layers == 0) return;
  throw badInput("the scene is {} voxels, which only a .npy or .npz holds",
                 textOf(Lattice{scene.size, scene.volume.layers}))
      .advise("for a picture give two sides, as in {}", {{"size", "1920x1080"}});
}

void requireExponents(const Scene& scene) {
  if (scene.volume.layers != 0 || !isVolume(scene)) return;
  throw badInput("a volume's .npy or .npz holds its voxels")
      .advise("say how many, as in {}", {{"size", "256x256x256"}});
}

}  // namespace lyapunov
