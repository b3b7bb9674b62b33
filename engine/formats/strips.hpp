#pragma once

#include <functional>

#include "engine/files/bytes.hpp"
#include "engine/values/image.hpp"

// A picture is compressed in strips of whole rows, each by itself. So any thread or machine can compress one
// as soon as it is drawn, and the file does not depend on which did.
namespace lyapunov {

/// Whole rows of pixels.
struct Strip {
  ByteSpan bytes;
  int width;
  PixelFormat format;

  std::size_t rowBytes() const { return static_cast<std::size_t>(width) * bytesPerPixel(format); }
  int height() const { return static_cast<int>(bytes.size() / rowBytes()); }
};

struct StripCoding {
  /// Of pixels in every strip but the last, for a picture with these samples a side. A power of two.
  int (*rows)(int width, int samples) = nullptr;
  Bytes (*compress)(const Strip&) = nullptr;
};

/// The most rows that hold no more than `mostSamples`, as a power of two up to 16, and at least 1.
int stripRowsWithin(int mostSamples, int width, int samples);

/// Cuts the rows into strips and compresses them. Each comes after its length.
Bytes encodeStrips(const StripCoding& coding, const Strip& rows, int samples);

/// Calls `use` with each strip of what encodeStrips gave.
void forEachStrip(ByteSpan encoded, const std::function<void(ByteSpan)>& use);

/// Each channel less that of the pixel to its left, which both PNG and TIFF compress. Every row comes after
/// `rowHead`.
Bytes leftDifferences(const Strip& strip, ByteSpan rowHead = {});

}  // namespace lyapunov
