#pragma once

#include <span>
#include <string_view>

#include "engine/values/palette.hpp"

namespace lyapunov {

struct NamedPalette {
  std::string_view name;
  std::string_view description;
  Palette palette;
};

/// The palettes built into the program, the default first.
std::span<const NamedPalette> namedPalettes();

const Palette& defaultPalette();

/// Ignores case. Null if there is no such palette.
const Palette* findNamedPalette(std::string_view name);
/// The same, but throws bad input that lists the names.
const Palette& namedPalette(std::string_view name);

}  // namespace lyapunov
