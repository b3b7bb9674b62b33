#pragma once

#include <lyapunov/field.hpp>

#include "engine/scene/scene.hpp"

namespace lyapunov::api {

/// With the words and colours of a surveyed scene's SVG.
Figure figureOf(const Scene& scene);

}  // namespace lyapunov::api
