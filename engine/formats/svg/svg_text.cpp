#include "engine/formats/svg/svg_text.hpp"

#include <algorithm>

namespace lyapunov {

std::string xmlEscaped(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (character == '&') {
      escaped += "&amp;";
    } else if (character == '<') {
      escaped += "&lt;";
    } else if (character == '>') {
      escaped += "&gt;";
    } else {
      escaped += static_cast<unsigned char>(character) < ' ' && character != '\n' ? ' ' : character;
    }
  }
  return escaped;
}

std::string base64(ByteSpan bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t at = 0, to = 0; at < bytes.size(); at += 3, to += 4) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t index = 0; index < count; ++index)
      group |= std::uint32_t{bytes[at + index]} << (16 - 8 * index);
    for (std::size_t index = 0; index <= count; ++index)
      text[to + index] = digits[group >> (18 - 6 * index) & 63];
  }
  return text;
}

}  // namespace lyapunov
