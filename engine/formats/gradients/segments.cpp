#include "engine/formats/gradients/segments.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/colour/colour_spaces.hpp"
#include "engine/formats/gradients/gradient_formats.hpp"

namespace lyapunov {
namespace {

/// Finer than this, a colour table does not tell positions apart.
constexpr double narrowestStep = 1.0 / 8192;

bool withinOneLevel(Rgb one, Rgb other) {
  return std::max({std::abs(one.red - other.red), std::abs(one.green - other.green),
                   std::abs(one.blue - other.blue)}) <= 1;
}

/// Whether a line in Oklab between two shares of the segment passes for it.
bool isStraight(const Segment& segment, double from, double to) {
  // A prime, so that the trials miss the sixths at which a turn of hue repeats itself.
  constexpr int parts = 17;
  const Oklab first = oklabOf(roundedRgb(segment.rgbAt(from)));
  const Oklab last = oklabOf(roundedRgb(segment.rgbAt(to)));
  for (int part = 1; part < parts; ++part) {
    const double share = static_cast<double>(part) / parts;
    if (!withinOneLevel(nearestRgb(lightOf(mix(first, last, share))),
                        roundedRgb(segment.rgbAt(from + (to - from) * share))))
      return false;
  }
  return true;
}

void appendStop(Gradient& gradient, const Segment& segment, double share) {
  const Rgb colour = roundedRgb(segment.rgbAt(share));
  double position = tidyPosition(segment.from + (segment.to - segment.from) * share);
  if (!gradient.positions.empty()) {
    position = std::max(position, gradient.positions.back());
    if (position == gradient.positions.back() && colour == gradient.colours.back()) return;
  }
  gradient.colours.push_back(colour);
  gradient.positions.push_back(position);
}

/// Adds the stops after `from`, up to `to`.
void appendStops(Gradient& gradient, const Segment& segment, double from, double to) {
  if ((to - from) * (segment.to - segment.from) <= narrowestStep || isStraight(segment, from, to))
    return appendStop(gradient, segment, to);
  appendStops(gradient, segment, from, (from + to) / 2);
  appendStops(gradient, segment, (from + to) / 2, to);
}

Gradient sampledGradient(std::span<const Segment> segments) {
  Gradient gradient;
  for (int index = 0; index < maxGradientColours; ++index) {
    const double position = static_cast<double>(index) / (maxGradientColours - 1);
    while (segments.size() > 1 && segments.front().to <= position) segments = segments.subspan(1);
    const auto& [from, to, rgbAt] = segments.front();
    gradient.colours.push_back(
        roundedRgb(rgbAt(to > from ? std::clamp((position - from) / (to - from), 0.0, 1.0) : 1)));
  }
  return gradient;
}

}  // namespace

Channels between(const Channels& from, const Channels& to, double share) { return mix(from, to, share); }

Channels hsvOfChannels(const Channels& rgb) {
  const auto top = static_cast<int>(std::ranges::max_element(rgb) - rgb.begin());
  const double chroma = rgb[top] - std::ranges::min(rgb);
  if (chroma == 0) return {0, 0, rgb[top]};
  const double hue = (2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma) / 6;
  return {hue - std::floor(hue), chroma / rgb[top], rgb[top]};
}

Channels channelsOfHsv(const Channels& hsv) {
  const auto channel = [&](double ownHue) {
    const double away = hsv[0] - ownHue;
    return hsv[2] * (1 - hsv[1] * std::clamp(6 * std::abs(away - std::round(away)) - 1, 0.0, 1.0));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3)};
}

Channels channelsOf(Rgb colour) { return {colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0}; }

Rgb roundedRgb(const Channels& rgb) {
  const auto level = [](double channel) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(channel, 0.0, 1.0)));
  };
  return {level(rgb[0]), level(rgb[1]), level(rgb[2])};
}

Gradient fittedGradient(std::span<const Segment> segments) {
  if (segments.size() > maxGradientColours) return sampledGradient(segments);
  Gradient gradient;
  for (const Segment& segment : segments) {
    appendStop(gradient, segment, 0);
    appendStops(gradient, segment, 0, 1);
    if (gradient.colours.size() > maxGradientColours) return sampledGradient(segments);
  }
  return gradient;
}

Gradient listedGradient(std::span<const Rgb> colours) {
  const std::size_t steps = std::min<std::size_t>(colours.size(), maxGradientColours) - 1;
  Gradient gradient{.colours = {colours.front()}};
  for (std::size_t step = 1; step <= steps; ++step)
    gradient.colours.push_back(colours[(step * (colours.size() - 1) + steps / 2) / steps]);
  return gradient;
}

Palette paletteAround(const Gradient& gradient) {
  constexpr Rgb slate{0x14, 0x1a, 0x28};
  constexpr Rgb escape{0x58, 0x56, 0x60};
  // The middle of order is at half a bit, which suits most shallow views.
  Palette palette{.order = {.range = 4, .contrast = 7},
                  .chaos = {.colours = {gradient.colours.front(), slate}, .contrast = 4},
                  .minusInfinity = gradient.colours.back(),
                  .plusInfinity = escape};
  takeColours(palette.order, gradient);
  return palette;
}

Palette paletteFromStrip(const Image& image) {
  const auto [width, height] = image.size;
  std::vector<Rgb> colours;
  for (int step = 0; step < std::max(width, height); ++step) {
    const std::size_t row = width >= height ? height / 2 : step;
    const std::uint8_t* pixel = &image.bytes[3 * (row * width + (width >= height ? step : width / 2))];
    colours.push_back({pixel[0], pixel[1], pixel[2]});
  }
  return paletteAround(listedGradient(colours));
}

std::vector<std::string_view> blankSeparated(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(words.back().size())))
    words.push_back(line.substr(0, line.find_first_of(" \t")));
  return words;
}

double parseShare(std::string_view place, std::string_view text, double most) {
  const double value = parseNumber(place, text);
  // Programs that print in few digits overshoot a little.
  const double slack = most * 1e-3;
  if (value < -slack || value > most + slack)
    throw badInput("{}: {} is out of range; use 0 to {}", place, value, most);
  return std::clamp(value / most, 0.0, 1.0);
}

}  // namespace lyapunov
