#pragma once

#include <functional>

#include "app/program/program.hpp"
#include "engine/animation/render_film.hpp"

namespace lyapunov {

using FilmRenderer =
    std::function<LaneReport(const Film& film, Invocation& invocation, const RenderOptions& options)>;

/// `animate`, with the rendering left to someone else.
Command animateCommand(FilmRenderer renderer);

}  // namespace lyapunov
