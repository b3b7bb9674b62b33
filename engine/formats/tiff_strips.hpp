#pragma once

#include "engine/files/bytes.hpp"
#include "engine/scene/scene.hpp"
#include "engine/values/image.hpp"

// libtiff compresses on one thread, so it is given strips that are compressed already.
namespace lyapunov {

PixelFormat tiffPixelFormat(int depth);

/// Rows of pixels: a power of two, and 1 in a wide picture.
int tiffRowsPerStrip(const Scene& scene);

/// Whole rows of the scene's pixels as compressed strips, each after its length.
Bytes encodeTiffStrips(ByteSpan pixels, PixelFormat format, const Scene& scene);

/// Removes the first strip from what encodeTiffStrips gave.
ByteSpan takeTiffStrip(ByteSpan& encoded);

}  // namespace lyapunov
