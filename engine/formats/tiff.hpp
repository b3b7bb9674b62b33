#pragma once

#include "engine/formats/format.hpp"

namespace lyapunov {

extern const Format tiffFormat;

/// Whether the picture could pass classic TIFF's 4 GiB, were it not to compress at all.
bool needsBigTiff(Size size, PixelFormat format);

}  // namespace lyapunov
