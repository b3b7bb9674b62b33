#pragma once

#include "engine/animation/film.hpp"
#include "engine/animation/lanes.hpp"

namespace lyapunov {

/// A film's frames as work for lanes, a frame to a unit. Each writes its own stills, unless they are there
/// already, and yields its pixels in Rgb8 if there is a video. The film outlives the work.
LaneWork frameWork(const Film& film, const Crew& crew);

}  // namespace lyapunov
