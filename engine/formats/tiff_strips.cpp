#include "engine/formats/tiff_strips.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/base/parallel.hpp"
#include "engine/files/deflate.hpp"

namespace lyapunov {
namespace {

/// Strips of this many samples compress as well as longer ones, and keep the bands of a wide picture short.
constexpr std::int64_t samplesPerStrip = 1 << 16;
constexpr std::int64_t mostRowsPerStrip = 16;
constexpr std::size_t stripLengthBytes = 4;

/// TIFF's horizontal predictor: each channel less that of the pixel to its left. Then deflate.
template <class Channel>
Bytes compressedStrip(ByteSpan pixels, std::size_t rowBytes) {
  constexpr std::size_t pixelBytes = 3 * sizeof(Channel);
  Bytes scratch(pixels.size());
  for (std::size_t row = 0; row < pixels.size(); row += rowBytes) {
    const std::uint8_t* from = &pixels[row];
    std::uint8_t* to = &scratch[row];
    std::memcpy(to, from, pixelBytes);
    for (std::size_t at = pixelBytes; at < rowBytes; at += sizeof(Channel)) {
      Channel here;
      Channel left;
      std::memcpy(&here, from + at, sizeof here);
      std::memcpy(&left, from + at - pixelBytes, sizeof left);
      const auto difference = static_cast<Channel>(here - left);
      std::memcpy(to + at, &difference, sizeof difference);
    }
  }
  return deflated(scratch);
}

}  // namespace

PixelFormat tiffPixelFormat(int depth) { return depth == 16 ? PixelFormat::Rgb16 : PixelFormat::Rgb8; }

int tiffRowsPerStrip(const Scene& scene) {
  const std::int64_t rows = samplesPerStrip / scene.fieldSize().width / scene.samples;
  return static_cast<int>(std::bit_floor<std::uint64_t>(std::clamp<std::int64_t>(rows, 1, mostRowsPerStrip)));
}

Bytes encodeTiffStrips(ByteSpan pixels, PixelFormat format, const Scene& scene) {
  const std::size_t rowBytes = static_cast<std::size_t>(scene.size.width) * bytesPerPixel(format);
  const std::size_t stripBytes = rowBytes * tiffRowsPerStrip(scene);
  std::vector<Bytes> strips(divideUp(pixels.size(), stripBytes));
  parallelFor(static_cast<int>(strips.size()), [&](int index) {
    const std::size_t start = index * stripBytes;
    const ByteSpan strip = pixels.subspan(start, std::min(stripBytes, pixels.size() - start));
    strips[index] = format == PixelFormat::Rgb16 ? compressedStrip<std::uint16_t>(strip, rowBytes)
                                                 : compressedStrip<std::uint8_t>(strip, rowBytes);
  });
  std::size_t total = 0;
  for (const Bytes& strip : strips) total += stripLengthBytes + strip.size();
  Bytes encoded;
  encoded.reserve(total);
  for (const Bytes& strip : strips) {
    appendBigEndian(encoded, static_cast<std::uint32_t>(strip.size()), stripLengthBytes);
    appendBytes(encoded, strip);
  }
  return encoded;
}

ByteSpan takeTiffStrip(ByteSpan& encoded) {
  const std::size_t size = readBigEndian({reinterpret_cast<const char*>(encoded.data()), stripLengthBytes});
  const ByteSpan strip = encoded.subspan(stripLengthBytes, size);
  encoded = encoded.subspan(stripLengthBytes + size);
  return strip;
}

}  // namespace lyapunov
