#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lyapunov {

/// A colour in sRGB.
struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Rgb&) const = default;
};

/// Reads `#rrggbb` or `#rgb`, in either case. Empty if the text is neither.
std::optional<Rgb> parseRgb(std::string_view text);

/// Writes `#rrggbb`.
std::string hexOf(Rgb colour);

}  // namespace lyapunov
