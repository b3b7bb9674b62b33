#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// How far a picture may be from its golden, beyond what its device's rule allows.
struct PictureTolerance {
  int levels = 0;    ///< Of 255, in any channel of any pixel.
  double share = 0;  ///< Of the pixels, which may differ by any amount.
};

/// What rounding does to a scene's picture, as its *twins* show: right pictures whose ranges are a few
/// roundings apart. A pixel that they all give one colour is *steady*, and the rest are *noisy*.
class RoundingNoise {
 public:
  /// `draw` gives Rgb8 pictures. A device that drew noise would excuse its own, so it is a trusted one.
  RoundingNoise(const Scene& scene, const std::function<Image(const Scene&)>& draw);

  double steadyShare() const;
  /// Why the two differ by more than twins do. Empty if they do not.
  std::string fault(const Image& expected, const Image& actual, PictureTolerance tolerance) const;
  /// Paints blue each pixel of a difference picture whose difference the twins explain.
  void excuse(const Image& expected, const Image& actual, Image& difference) const;

 private:
  struct Tally;

  /// Between the twins, less number `skipped` and the next.
  int levelsAmongTwins(std::size_t pixel, int skipped) const;
  Tally tally(const Image& one, const Image& other, int levels, int skipped) const;

  std::vector<Image> twins_;
  /// How many pixels have each orbit. It is a whole row or column where only one range has any effect.
  double copies_ = 1;
};

}  // namespace lyapunov
