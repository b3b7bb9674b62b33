#pragma once

#include "engine/base/geometry.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// Baseline TIFF needs a resolution, and this is what printers expect.
inline constexpr double defaultTiffDpi = 300;

/// Whether the picture could pass classic TIFF's 4 GiB, were it not to compress at all.
bool needsBigTiff(Size size, PixelFormat format);

}  // namespace lyapunov
