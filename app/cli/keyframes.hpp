#pragma once

#include "app/program/arguments.hpp"
#include "engine/animation/animation.hpp"

namespace lyapunov {

/// The scene's options with SCENE repeated, and --sweep, and the film's timing.
Options animationOptions();
/// The scene's options edit every keyframe.
Animation resolveAnimation(const Arguments& arguments, double fps, const std::stop_token& stop);

}  // namespace lyapunov
