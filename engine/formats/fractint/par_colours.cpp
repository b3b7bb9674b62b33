#include "engine/formats/fractint/par_colours.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/fractint/fractint_colours.hpp"

namespace lyapunov {
namespace {

/// Files hold a six-bit level as four times itself.
constexpr int levelStep = 4;
/// The colours that a list leaves out have the level 40. In an eight-bit `.map` that number stands unscaled.
constexpr Rgb sixBitFiller{162, 162, 162};
constexpr Rgb eightBitFiller{40, 40, 40};

/// The colour whose channel, given as a pointer to the member, has this value.
template <class ValueOf>
Rgb colourBy(ValueOf valueOf) {
  return {static_cast<std::uint8_t>(valueOf(&Rgb::red)), static_cast<std::uint8_t>(valueOf(&Rgb::green)),
          static_cast<std::uint8_t>(valueOf(&Rgb::blue))};
}

/// Repeats each level's top two bits below it, so that white is 255.
Rgb widened(Rgb colour) {
  return colourBy([&](auto channel) { return colour.*channel | colour.*channel >> 6; });
}

/// Six-bit colours are shaded first and widened last.
Rgb colourOfLevels(int red, int green, int blue, ColourDepth depth) {
  const auto byte = [](int level) { return static_cast<std::uint8_t>(level * levelStep); };
  const Rgb colour{byte(red), byte(green), byte(blue)};
  return depth == ColourDepth::Eight ? widened(colour) : colour;
}

/// A list that is finer than six bits stays as it is.
std::vector<Rgb> pictured(std::vector<Rgb> colours, ColourDepth depth, Rgb filler) {
  const auto hasSixBits = [](Rgb colour) {
    return (colour.red | colour.green | colour.blue) % levelStep == 0;
  };
  if (depth == ColourDepth::Six && std::ranges::all_of(colours, hasSixBits)) {
    std::ranges::transform(colours, colours.begin(), widened);
  }
  colours.resize(fractintColourCount, filler);
  return colours;
}

Rgb takeColour(std::string_view what, std::string_view& text, ColourDepth depth) {
  constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
  const std::string_view code = text.substr(0, text.starts_with('#') ? 7 : 3);
  text.remove_prefix(code.size());
  if (code.size() == 7) {
    if (const std::optional<Rgb> colour = parseRgb(code)) return *colour;
  } else if (code.size() == 3 && code.find_first_not_of(digits) == std::string_view::npos) {
    const auto level = [&](int channel) { return static_cast<int>(digits.find(code[channel])); };
    return colourOfLevels(level(0), level(1), level(2), depth);
  }
  throw badInput(
      "{}: '{}' is not a colour; each is three characters from 0-9, A-Z, _, ` and a-z, or is like #ffc300",
      what, code);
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

std::vector<Rgb> decodeParColours(std::string_view what, std::string_view text, ColourDepth depth) {
  if (depth == ColourDepth::Six && text.find('#') != std::string_view::npos) depth = ColourDepth::Eight;
  const int unit = depth == ColourDepth::Six ? levelStep : 1;
  std::vector<Rgb> colours;
  while (!text.empty()) {
    const int steps = 1 + (text.starts_with('<') && !colours.empty() ? takeShadeCount(what, text) : 0);
    const Rgb to = takeColour(what, text, depth);
    const Rgb from = colours.empty() ? to : colours.back();
    for (int step = 1; step <= steps; ++step) {
      colours.push_back(colourBy([&](auto channel) {
        const int sum = (step * to.*channel + (steps - step) * from.*channel) / unit;
        return (sum + steps / 2) / steps * unit;
      }));
    }
    if (colours.size() > fractintColourCount) throw badInput("{}: there are more than 256 colours", what);
  }
  return pictured(std::move(colours), depth, sixBitFiller);
}

std::vector<Rgb> parMapColours(std::vector<Rgb> colours, ColourDepth depth) {
  return pictured(std::move(colours), depth, depth == ColourDepth::Six ? sixBitFiller : eightBitFiller);
}

std::vector<Rgb> vgaColours(ColourDepth depth) {
  std::vector<Rgb> colours;
  for (int bits = 0; bits < 16; ++bits) {
    const auto level = [&](int bit) { return 42 * (bits >> bit & 1) + 21 * (bits >> 3); };
    colours.push_back(colourOfLevels(level(2), level(1), level(0), depth));
  }
  colours[6] = colourOfLevels(42, 21, 0, depth);  // Brown, not dark yellow.
  for (const int grey : {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63}) {
    colours.push_back(colourOfLevels(grey, grey, grey, depth));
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
    for (int hue = 0; hue < 24; ++hue) {
      colours.push_back(colourOfLevels(level(hue), level(hue + 16), level(hue + 8), depth));
    }
  }
  return pictured(std::move(colours), depth, {0, 0, 0});
}

}  // namespace lyapunov
