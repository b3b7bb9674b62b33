#pragma once

#include "engine/formats/format.hpp"

namespace lyapunov {

extern const Format tiffFormat;

/// A TIFF's pixels: as Rgb16 if it has strips of those, and else as Rgb8.
Image readTiff(const std::filesystem::path& path);

/// Whether the picture could pass classic TIFF's 4 GiB, were it not to compress at all.
bool needsBigTiff(Size size, PixelFormat format);

}  // namespace lyapunov
