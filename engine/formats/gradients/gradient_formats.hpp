#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/values/image.hpp"
#include "engine/values/palette.hpp"

// Other programs' gradients. Each becomes the order of a palette with a quiet chaos. Opacity is ignored, and
// messages call the file `name`.
namespace lyapunov {

inline constexpr std::size_t maxGradientFileBytes = std::size_t{16} << 20;

/// GIMP's gradients, and its lists of colours.
Palette paletteFromGgr(std::string_view text, std::string_view name);
Palette paletteFromGpl(std::string_view text, std::string_view name);

/// GMT's colour tables.
Palette paletteFromCpt(std::string_view text, std::string_view name);

/// Ultra Fractal's collections. `entry` is in any case, and may be empty if there is only one.
Palette paletteFromUgr(std::string_view text, std::string_view name, std::string_view entry);
std::vector<std::string> ugrEntryNames(std::string_view text, std::string_view name);

/// The middle row of an Rgb8 image, from the left; or its middle column, from the top, if that is longer.
Palette paletteFromStrip(const Image& image);

}  // namespace lyapunov
