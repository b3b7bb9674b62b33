#pragma once

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/values/palette.hpp"

// What the readers of gradients share. It calls no libm function that could differ between machines.
namespace lyapunov {

/// sRGB's channels from 0 to 1; or hue in turns, saturation and value.
using Channels = std::array<double, 3>;

Channels between(const Channels& from, const Channels& to, double share);
Channels hsvOfChannels(const Channels& rgb);
/// The hue may lie outside one turn.
Channels channelsOfHsv(const Channels& hsv);
Channels channelsOf(Rgb colour);
Rgb roundedRgb(const Channels& rgb);

/// A stretch of a gradient, in which the colour changes without a jump.
struct Segment {
  double from;
  double to;
  std::function<Channels(double share)> rgbAt;
};

/// Stops that follow the segments to within about a level. These rise from 0 to 1, and there is one at least.
Gradient fittedGradient(std::span<const Segment> segments);
/// Evenly spaced. Of more colours than a gradient holds, it takes an even sample.
Gradient listedGradient(std::span<const Rgb> colours);

Palette paletteAround(const Gradient& gradient);

/// The parts of a line between blanks.
std::vector<std::string_view> blankSeparated(std::string_view line);
/// A number from 0 to `most`, as a share of that. `place` begins an error's message.
double parseShare(std::string_view place, std::string_view text, double most);

}  // namespace lyapunov
