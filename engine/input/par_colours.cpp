#include "engine/input/par_colours.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/fractint_colours.hpp"

namespace lyapunov {
namespace {

/// Red, green and blue from 0 to 63.
using VgaColour = std::array<int, 3>;

/// Fractint saves a level as four times itself, so its white is 252.
std::vector<Rgb> widened(std::vector<VgaColour> colours, VgaColour filler) {
  colours.resize(fractintColourCount, filler);
  std::vector<Rgb> wide;
  wide.reserve(colours.size());
  const auto byte = [](int level) { return static_cast<std::uint8_t>(level * 4); };
  for (const auto& [red, green, blue] : colours) wide.push_back({byte(red), byte(green), byte(blue)});
  return wide;
}

VgaColour takeColour(std::string_view what, std::string_view& text) {
  constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
  const std::string_view code = text.substr(0, 3);
  if (code.size() < 3 || code.find_first_not_of(digits) != std::string_view::npos) {
    throw badInput("{}: '{}' is not a colour; each is three characters from 0-9, A-Z, _, ` and a-z", what,
                   code);
  }
  text.remove_prefix(code.size());
  const auto level = [&](int channel) { return static_cast<int>(digits.find(code[channel])); };
  return {level(0), level(1), level(2)};
}

int takeShadeCount(std::string_view what, std::string_view& text) {
  const std::size_t end = text.find('>');
  if (end == std::string_view::npos) throw badInput("{}: a '<' has no '>'", what);
  const int count = parseInt(what, text.substr(1, end - 1));
  if (count < 1 || count > fractintColourCount)
    throw badInput("{}: <{}> is not from 1 to 256 shades", what, count);
  text.remove_prefix(end + 1);
  return count;
}

}  // namespace

std::vector<Rgb> decodeParColours(std::string_view what, std::string_view text) {
  std::vector<VgaColour> colours;
  while (!text.empty()) {
    const int steps = 1 + (text.starts_with('<') && !colours.empty() ? takeShadeCount(what, text) : 0);
    const VgaColour to = takeColour(what, text);
    const VgaColour from = colours.empty() ? to : colours.back();
    for (int step = 1; step <= steps; ++step) {
      const auto mix = [&](int at) {
        return (step * to[at] + (steps - step) * from[at] + steps / 2) / steps;
      };
      colours.push_back({mix(0), mix(1), mix(2)});
    }
    if (colours.size() > fractintColourCount) throw badInput("{}: there are more than 256 colours", what);
  }
  return widened(colours, {40, 40, 40});
}

std::vector<Rgb> vgaColours() {
  std::vector<VgaColour> colours;
  for (int bits = 0; bits < 16; ++bits) {
    const auto level = [&](int bit) { return 42 * (bits >> bit & 1) + 21 * (bits >> 3); };
    colours.push_back({level(2), level(1), level(0)});
  }
  colours[6][1] = 21;  // Brown, not dark yellow.
  for (const int grey : {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63}) {
    colours.push_back({grey, grey, grey});
  }
  // Nine wheels of 24 hues, from blue through red and green. Each uses five levels.
  constexpr std::array<std::array<int, 5>, 9> wheels{{{0, 16, 31, 47, 63},
                                                      {31, 39, 47, 55, 63},
                                                      {45, 49, 54, 58, 63},
                                                      {0, 7, 14, 21, 28},
                                                      {14, 17, 21, 24, 28},
                                                      {20, 22, 24, 26, 28},
                                                      {0, 4, 8, 12, 16},
                                                      {8, 10, 12, 14, 16},
                                                      {11, 12, 13, 15, 16}}};
  for (const auto& levels : wheels) {
    const auto level = [&](int hue) { return levels[std::clamp(std::min(hue % 24, 16 - hue % 24), 0, 4)]; };
    for (int hue = 0; hue < 24; ++hue) colours.push_back({level(hue), level(hue + 16), level(hue + 8)});
  }
  return widened(colours, {0, 0, 0});
}

}  // namespace lyapunov
