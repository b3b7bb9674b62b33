#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/scene/scene.hpp"

// Changes to a scene that bring others with them. Those that take text throw bad input.
namespace lyapunov::explorer {

/// A letter from C to F that has no value gets one.
Scene withPattern(Scene scene, std::string_view typed);

/// A new parameter starts at 1. The logistic map's own text gives the built-in map, which is far quicker.
Scene withFormula(Scene scene, std::string_view typed);

/// The warmup follows, unless the user has set one that still fits.
Scene withIterations(Scene scene, std::int64_t iterations);

}  // namespace lyapunov::explorer
