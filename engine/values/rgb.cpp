#include "engine/values/rgb.hpp"

#include <fmt/format.h>

#include <charconv>

namespace lyapunov {

std::optional<Rgb> parseRgb(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 4)) return std::nullopt;
  unsigned value = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, value, 16).ptr != end) return std::nullopt;
  const auto channel = [&](int place) {
    return static_cast<std::uint8_t>(text.size() == 7 ? value >> 8 * place
                                                      : (value >> 4 * place & 0xf) * 0x11);
  };
  return Rgb{channel(2), channel(1), channel(0)};
}

std::string hexOf(Rgb colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

}  // namespace lyapunov
