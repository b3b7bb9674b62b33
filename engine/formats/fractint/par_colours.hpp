#pragma once

#include <string_view>
#include <vector>

#include "engine/values/rgb.hpp"

// The 256 colours of a parameter file's entry, as they are in the picture that its program saves.
namespace lyapunov {

/// Fractint keeps six bits of each channel, and Iterated Dynamics keeps eight from its release 1.3.1. Until
/// 1.3.3 it took a six-bit level as four times itself, so that white was 252.
enum class ColourDepth { Six, DimEight, Eight };

/// For `colors=text`. `what` begins an error's message.
std::vector<Rgb> decodeParColours(std::string_view what, std::string_view text, ColourDepth depth);

/// For an entry that names a `.map` file, given the colours in that file.
std::vector<Rgb> parMapColours(std::vector<Rgb> colours, ColourDepth depth);

/// For an entry that names no colours: the palette that a VGA card starts with.
std::vector<Rgb> vgaColours(ColourDepth depth);

}  // namespace lyapunov
