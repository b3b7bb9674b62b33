#pragma once

#include <span>
#include <stop_token>

#include "engine/render/crew.hpp"
#include "engine/scene/scene.hpp"
#include "engine/values/image.hpp"

namespace lyapunov {

/// Small pictures of one or more scenes of one size, in rows, numbered from 1.
Image contactSheet(std::span<const Scene> scenes, const Crew& crew, const std::stop_token& stop = {});

}  // namespace lyapunov
