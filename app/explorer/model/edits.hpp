#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/scene/scene.hpp"

// Changes to a scene that bring others with them. Those that take text throw bad input.
namespace lyapunov::explorer {

/// A letter from C to F that has no value gets one.
Scene withPattern(Scene scene, std::string_view typed);

/// Either of these locks both counts. The warmup keeps its share, unless the user has set one that still
/// fits.
Scene withIterations(Scene scene, std::int64_t iterations);
Scene withWarmup(Scene scene, std::int64_t warmup);

}  // namespace lyapunov::explorer
