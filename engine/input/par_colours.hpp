#pragma once

#include <string_view>
#include <vector>

#include "engine/colour/rgb.hpp"

namespace lyapunov {

/// All 256 colours of a parameter file's `colors=text`. `what` begins an error's message.
std::vector<Rgb> decodeParColours(std::string_view what, std::string_view text);

/// What Fractint shows when an entry names no colours: the palette that a VGA card starts with.
std::vector<Rgb> vgaColours();

}  // namespace lyapunov
