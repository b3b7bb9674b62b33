#pragma once

#include <cstdint>

#include "engine/values/field.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// The share of pixels whose exponents are the same, in fields of one size.
double identicalShare(const Field& one, const Field& other);
double identicalShare(std::span<const float> one, std::span<const float> other);

/// The largest difference in any channel of one pixel of two Rgb8 images.
int levelsApart(const Image& one, const Image& other, std::size_t pixel);

struct ImageDifference {
  std::int64_t differingPixels = 0;
  int largestLevels = 0;  ///< In any channel.
  /// Where the two agree, the first in dim grey; elsewhere amber for one level and red for more.
  Image picture;
};

/// Of two Rgb8 images of one size.
ImageDifference compareImages(const Image& one, const Image& other);

}  // namespace lyapunov
