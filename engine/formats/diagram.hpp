#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/scene/view.hpp"

// A bifurcation diagram as pixels. `settled` has the values of each orbit, from left to right.
namespace lyapunov {

/// All of them, and a margin.
Range settledRange(std::span<const std::vector<double>> settled);

/// How dark each pixel is, row by row from the top: darker as orbits are denser. For print, `bold` spreads a
/// point over its neighbours.
std::vector<std::uint8_t> diagramInk(std::span<const std::vector<double>> settled, Range values, Size size,
                                     bool bold);

}  // namespace lyapunov
