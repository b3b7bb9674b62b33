#include "engine/base/printable.hpp"

namespace lyapunov {
namespace {

/// The bytes of the control character, U+FFFE or U+FFFF that the text begins with, or else 0.
std::size_t unprintableBytes(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  if (byte(0) < ' ' || byte(0) == 0x7f) return 1;
  if (byte(0) == 0xc2 && byte(1) >= 0x80 && byte(1) < 0xa0) return 2;
  return byte(0) == 0xef && byte(1) == 0xbf && (byte(2) == 0xbe || byte(2) == 0xbf) ? 3 : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t bytes = unprintableBytes(text);
    line += bytes > 0 ? ' ' : text.front();
    text.remove_prefix(bytes > 0 ? bytes : 1);
  }
  return line;
}

}  // namespace lyapunov
