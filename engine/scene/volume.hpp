#pragma once

#include "engine/base/vector3.hpp"
#include "engine/scene/scene.hpp"

// Three ranges in use span a box. The view has two of them, and the third is the spare one.
namespace lyapunov {

inline constexpr std::int64_t leastVolumeIterations = 400;
inline constexpr int usualVolumeSamples = 2;
inline constexpr int maxVolumeSteps = 100'000;
/// 4,096 a side, which take 275 GB.
inline constexpr std::int64_t maxVoxels = std::int64_t{1} << 36;

/// The range in use that has neither of the view's directions, if there is one.
std::optional<NumberName> depthOf(const Scene& scene);
inline bool isVolume(const Scene& scene) { return depthOf(scene).has_value(); }
/// Of a volume.
Range depthRange(const Scene& scene);

/// A volume's own, or the usual one until it has been surveyed.
inline double levelOf(const Scene& scene) { return scene.volume.level.value_or(-0.5); }
inline double densityOf(const Scene& scene) { return scene.volume.density.value_or(40); }

/// The flat picture through a volume, at this value of its third axis. It keeps the volume's counts.
Scene sliceAt(Scene scene, double depth);
/// That through the centre of a layer, of `count` from the third range's start.
Scene layerOf(const Scene& scene, int layer, int count);
double layerDepth(const Scene& scene, int layer, int count);

/// A volume's box is seen as the cube from -1/2 to 1/2, whatever its ranges: x runs across the flat picture,
/// y up it, and z towards whoever looks at it. A *place* is in those terms.
class VolumeBox {
 public:
  explicit VolumeBox(const Scene& scene);

  Vector3 placeOf(VolumePoint point) const;
  VolumePoint pointAt(Vector3 place) const;
  /// The values of the view's two axes.
  Rates ratesAt(Vector3 place) const;
  Rates centre() const { return centre_; }
  /// Their change over the box, along x and along y.
  Rates across() const { return across_; }
  Rates up() const { return up_; }
  Range depth() const { return depth_; }

 private:
  Rates centre_;
  Rates across_;
  Rates up_;
  Range depth_;
  bool swapAxes_;
};

/// Throws bad input unless the settings of a volume suit the scene, whose ranges are valid.
void validateVolume(const Scene& scene);
/// Throws bad input for voxels, which have no colours.
void requirePixels(const Scene& scene);
/// Throws bad input for a volume's picture, whose rays have no exponents.
void requireExponents(const Scene& scene);

}  // namespace lyapunov
