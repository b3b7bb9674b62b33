#pragma once

#include <string>

#include "engine/scene/curve_values.hpp"

namespace lyapunov {

/// A header, and a row for each point: the axis's value and then each channel's, in the scene's unit. Numbers
/// read back with the same bits.
std::string curveToCsv(const CurveValues& curve);

}  // namespace lyapunov
