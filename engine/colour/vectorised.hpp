#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/colour/colour_table.hpp"

// The arithmetic of colouring. None of it fuses, so every Highway target gives the same bits.
namespace lyapunov {

/// Finds each exponent's position in the table.
void locate(const ColourTable& table, const float* exponents, std::size_t count, std::int32_t* positions);

/// Turns linear light from 0 to 1 into the nearest sRGB levels.
void encodeSrgb(const float* light, std::size_t count, std::uint8_t* levels);
void encodeSrgb(const float* light, std::size_t count, std::uint16_t* levels);

}  // namespace lyapunov
