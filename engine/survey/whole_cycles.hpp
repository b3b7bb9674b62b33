#pragma once

#include <stop_token>

#include "engine/survey/probes.hpp"

namespace lyapunov {

/// A warmup, no shorter than the scene's, after which the view's commonest cycles are summed a whole number
/// of times. Neighbouring orbits may be at different places on one cycle, and a broken last turn then sets
/// their exponents a few bits over the count apart. That is too little for colour to show, but relief shows
/// it.
std::int64_t warmupForWholeCycles(const Scene& scene, const Probes& probes, const std::stop_token& stop);

}  // namespace lyapunov
