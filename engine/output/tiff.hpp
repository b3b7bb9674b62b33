#pragma once

#include "engine/base/geometry.hpp"
#include "engine/colour/image.hpp"

namespace lyapunov {

/// Whether the picture could pass classic TIFF's 4 GiB, were it not to compress at all.
bool needsBigTiff(Size size, PixelFormat format);

}  // namespace lyapunov
