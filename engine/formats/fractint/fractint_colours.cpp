#include "engine/formats/fractint/fractint_colours.hpp"

#include <array>
#include <charconv>
#include <numbers>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace lyapunov {
namespace {

Rgb parseMapLine(std::string_view line, std::string_view name, int number) {
  std::array<std::uint8_t, 3> channels{};
  for (std::uint8_t& channel : channels) {
    line = trimmed(line);
    int value = -1;
    const auto digits = static_cast<std::size_t>(
        std::from_chars(line.data(), line.data() + line.size(), value).ptr - line.data());
    const std::string_view rest = line.substr(digits);
    const bool fraction =
        rest.size() > 1 && (rest[0] == '.' || rest[0] == ',') && rest[1] >= '0' && rest[1] <= '9';
    if (value < 0 || value > 256 || fraction) {
      throw badInput(
          "{}:{}: not a colour; a line starts with three whole numbers from 0 to 255, as in 255 195 0", name,
          number);
    }
    // Real files hold 256, which Fractint wraps to 0.
    channel = static_cast<std::uint8_t>(value);
    line = rest;
  }
  return {channels[0], channels[1], channels[2]};
}

}  // namespace

std::vector<Rgb> parseFractintMap(std::string_view text, std::string_view name) {
  std::vector<Rgb> colours;
  DosLines lines(text);
  for (auto line = lines.next(); line && colours.size() < fractintColourCount; line = lines.next()) {
    if (!trimmed(*line).empty()) colours.push_back(parseMapLine(*line, name, lines.number()));
  }
  if (colours.size() < 2)
    throw badInput("{}: a palette needs at least 2 colours, not {}", name, colours.size());
  return colours;
}

Palette fractintPalette(std::span<const Rgb> colours, FractintColouring colouring) {
  if (colouring.inside < 0 || colouring.inside >= std::ssize(colours)) {
    throw badInput("inside: {} is not a colour index; use 0 to {}", colouring.inside, colours.size() - 1);
  }
  const Rgb inside = colours[colouring.inside];
  return {.order = {.colours = {colours.begin() + 1, colours.end()},
                    .range = colouring.logmap ? std::numbers::log2e : 8,
                    .curve = colouring.logmap ? Curve::Linear : Curve::Exponential,
                    .stepped = true},
          .chaos = {.colours = {inside}},
          .minusInfinity = inside,
          .plusInfinity = inside};
}

Palette paletteFromMap(std::string_view text, std::string_view name) {
  return fractintPalette(parseFractintMap(text, name));
}

}  // namespace lyapunov
