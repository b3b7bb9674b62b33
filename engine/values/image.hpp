#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/geometry.hpp"

namespace lyapunov {

/// All are sRGB. Alpha is opaque, and 16-bit channels are in the machine's byte order.
enum class PixelFormat { Rgb8, Rgba8, Rgb16 };

constexpr int bytesPerPixel(PixelFormat format) {
  if (format == PixelFormat::Rgb16) return 6;
  return format == PixelFormat::Rgba8 ? 4 : 3;
}

/// Pixels row by row from the top, without padding.
struct Image {
  Size size;
  PixelFormat format = PixelFormat::Rgb8;
  std::vector<std::uint8_t> bytes;

  bool operator==(const Image&) const = default;
};

}  // namespace lyapunov
