#pragma once

#include <stop_token>

#include "engine/render/crew.hpp"
#include "engine/scene/following.hpp"

namespace lyapunov {

/// The most iterations that a survey chooses for the logistic map. A formula's cap is lower by its cost.
inline constexpr std::int64_t mostAutoIterations = leastAutoIterations << 11;

/// The valid scene with those of its numbers that follow the view chosen for it, from small probes in f64. A
/// scene that needs no survey comes back as it is. The result depends on neither the picture's size nor, if
/// `processor` is one that fuses fma, the machine. A stop throws an interruption.
Scene surveyed(Scene scene, const Crew& processor, const std::stop_token& stop = {});

}  // namespace lyapunov
