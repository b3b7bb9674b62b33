#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/values/palette.hpp"

namespace lyapunov {

inline constexpr std::size_t maxMapBytes = std::size_t{1} << 20;

inline constexpr int fractintColourCount = 256;

/// The first 256 colours, at most, in the text of a Fractint `.map` file. Messages call the file `name`.
std::vector<Rgb> parseFractintMap(std::string_view text, std::string_view name);

struct FractintColouring {
  bool logmap = false;  ///< The index follows -λ in nats, not 1 - 2^λ.
  int inside = 0;       ///< The index for chaos and for infinite exponents, from 0 to 255.
};

/// The palette that picks from `colours` as Fractint does. Fewer than 256 are spread over all of order.
Palette fractintPalette(std::span<const Rgb> colours, FractintColouring colouring = {});

/// A `.map` file as a palette in its own right.
Palette paletteFromMap(std::string_view text, std::string_view name);

}  // namespace lyapunov
